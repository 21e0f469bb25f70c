#include "unit.h"

void assert_text(char *actual, const char *expected)
{
    assert_string_equal(actual, expected);
    g_free(actual);
}

int main(void)
{
    return test_base() + test_names() + test_options() + test_cache() + test_pictures() +
               test_packages() >
           0;
}
