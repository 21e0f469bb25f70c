#include "app/common/options.h"
#include "unit.h"

TEST(commas_can_be_protected)
{
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    options_split("a,,b=\"1,2\",c=3\\,4,\\", options);
    g_ptr_array_add(options, nullptr);
    assert_text(g_strjoinv("|", (char **)options->pdata), "a|b=1,2|c=3,4|\\");
}

static size_t cache_size(const char *option)
{
    RetroarcError error;
    RetroarcOptions options = {};
    return option_apply(option, &options, &error) == OPTION_TAKEN ? options.cache_bytes : SIZE_MAX;
}

TEST(sizes_have_units)
{
    assert_int_equal(cache_size("cache=0"), 0);
    assert_int_equal(cache_size("cache=3k"), 3 << 10);
    assert_int_equal(cache_size("cache=64MiB"), 64 << 20);
    assert_int_equal(cache_size("cache=1GB"), 1 << 30);
}

TEST(bad_sizes_are_refused)
{
    const char *bad[] = {"cache=", "cache=-1", "cache=1.5M", "cache=1X", "cache=99999999999999G"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_int_equal(cache_size(bad[i]), SIZE_MAX);
}

TEST(a_tree_opens_without_options)
{
    RetroarcError error;
    assert_null(retroarc_open("/dev/null", nullptr, &error));
    assert_int_equal(error.code, EINVAL);
}

int test_options(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commas_can_be_protected),
        cmocka_unit_test(sizes_have_units),
        cmocka_unit_test(a_tree_opens_without_options),
        cmocka_unit_test(bad_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
