#include "base/charset.h"
#include "base/cursor.h"
#include "base/text.h"
#include "unit.h"

TEST(a_cursor_stops_at_its_first_fault)
{
    Cursor cursor = cursor_over("\1\2\3\4\5", 5, 100);
    assert_int_equal(cursor_u16(&cursor), 0x0201);
    assert_int_equal(cursor_u32(&cursor), 0);
    assert_non_null(cursor.problem);
    assert_int_equal(cursor_u16(&cursor), 0);
    assert_int_equal(cursor_offset(&cursor), 102);
}

TEST(a_huge_size_does_not_wrap_a_cursor)
{
    Cursor cursor = cursor_over("ab", 2, 0);
    assert_non_null(cursor_take(&cursor, 1));
    assert_null(cursor_take(&cursor, SIZE_MAX));
}

TEST(any_bytes_decode_to_valid_text)
{
    RetroarcError error;
    g_autoptr(Charset) western = charset_open("CP1252", &error);
    assert_text(charset_decode(western, (const uint8_t *)"\x80\x81\0z", 4), "€\uFFFD\x1Az");
    g_autoptr(Charset) japanese = charset_open("CP932", &error);
    assert_text(charset_decode(japanese, (const uint8_t *)"\x83\x88\x83", 3), "ヨ\uFFFD");
    g_autoptr(Charset) unicode = charset_open("UTF-8", &error);
    g_autofree char *beyond = charset_decode(unicode, (const uint8_t *)"\xF7\xBF\xBF\xBF", 4);
    assert_true(g_utf8_validate(beyond, -1, nullptr));
}

TEST(long_text_decodes_whole)
{
    RetroarcError error;
    g_autoptr(Charset) western = charset_open("CP1252", &error);
    g_autofree char *euros = g_strnfill(5000, '\x80');
    g_autofree char *text = charset_decode(western, (const uint8_t *)euros, 5000);
    assert_int_equal(g_utf8_strlen(text, -1), 5000);
    assert_null(strstr(text, "\uFFFD"));
}

TEST(control_characters_are_spelled_out)
{
    GString *out = g_string_new(nullptr);
    text_append_printable(out, "é\x1B[m\xC2\x9B\x7F\xFF");
    assert_text(g_string_free(out, FALSE), "é\\x1B[m\\x9B\\x7F\uFFFD");
}

TEST(numbers_print_at_both_extremes)
{
    GString *out = g_string_new(nullptr);
    text_append_number(out, 0);
    text_append_number(out, G_MININT);
    text_append_number(out, G_MAXINT);
    assert_text(g_string_free(out, FALSE), "0-21474836482147483647");
}

int test_base(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cursor_stops_at_its_first_fault),
        cmocka_unit_test(a_huge_size_does_not_wrap_a_cursor),
        cmocka_unit_test(any_bytes_decode_to_valid_text),
        cmocka_unit_test(long_text_decodes_whole),
        cmocka_unit_test(control_characters_are_spelled_out),
        cmocka_unit_test(numbers_print_at_both_extremes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
