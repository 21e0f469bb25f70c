#include "base/names.h"
#include "unit.h"

TEST(names_are_made_safe)
{
    assert_text(name_clean("a/b\\c:\t"), "a_b_c__");
    assert_text(name_clean(" x . ."), " x");
    assert_text(name_clean(".."), "_");
    assert_text(name_clean_stem("A. .RAW"), "A");
    assert_text(name_numbered(7, 4, g_strdup("Key Card ")), "0007-Key Card");
}

TEST(device_names_and_direction_overrides_are_made_safe)
{
    assert_text(name_clean("con"), "con_");
    assert_text(name_clean("NUL .RAW.png"), "NUL_ .RAW.png");
    assert_text(name_clean_stem("COM1.RAW"), "COM1_");
    assert_text(name_clean("LPT²"), "LPT²_");
    assert_text(name_clean("CONSOLE.COM"), "CONSOLE.COM");
    assert_text(name_numbered(7, 1, g_strdup("Con")), "7-Con");
    const char reversing[] = {'a', '\xE2', '\x80', '\xAE', 'b', '\0'};
    assert_text(name_clean(reversing), "a_b");
}

TEST(a_long_name_is_cut_between_letters)
{
    g_autoptr(GString) name = g_string_new("x");
    for (int i = 0; i < 200; i++)
        g_string_append(name, "é");
    g_autofree char *clean = name_clean(name->str);
    assert_in_range(strlen(clean), 200, 245);
    assert_true(g_utf8_validate(clean, -1, nullptr));
}

TEST(repeats_are_numbered_past_taken_names)
{
    g_autoptr(Names) names = names_new();
    assert_text(names_claim(names, "É.raw"), "É.raw");
    assert_text(names_claim(names, "é~2.RAW"), "é~2.RAW");
    assert_text(names_claim(names, "é.RAW"), "é~3.RAW");
    assert_text(names_claim_stem(names, "É", (const char *[]){"", ".raw", nullptr}), "É~4");
}

int test_names(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_made_safe),
        cmocka_unit_test(device_names_and_direction_overrides_are_made_safe),
        cmocka_unit_test(a_long_name_is_cut_between_letters),
        cmocka_unit_test(repeats_are_numbered_past_taken_names),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
