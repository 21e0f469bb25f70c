#include "base/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool text_is_control(gunichar letter)
{
    return g_unichar_iscntrl(letter) || letter == 0x061C || letter == 0x200E || letter == 0x200F ||
           (letter >= 0x2028 && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

void text_append_printable(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const char *plain = valid;
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (text_is_control(letter)) {
            g_string_append_len(out, plain, at - plain);
            g_string_append_printf(out, letter <= 0xFF ? "\\x%02X" : "\\u%04X", letter);
            plain = g_utf8_next_char(at);
        }
    }
    g_string_append(out, plain);
}

void text_append_number(GString *out, int number)
{
    char digits[16];
    char *const end = digits + sizeof digits;
    char *start = end;
    for (int rest = number; start == end || rest != 0; rest /= 10)
        *--start = (char)('0' + abs(rest % 10));
    if (number < 0)
        *--start = '-';
    g_string_append_len(out, start, end - start);
}

bool text_same_but_for_code_page(const char *a, const char *b)
{
    for (;; a = g_utf8_next_char(a), b = g_utf8_next_char(b)) {
        a += strspn(a, "\r");
        b += strspn(b, "\r");
        const bool are_past_ascii = (uint8_t)*a >= 0x80 && (uint8_t)*b >= 0x80;
        if (!are_past_ascii && (*a != *b || *a == '\0'))
            return *a == *b;
    }
}

const char *text_plural_ending(size_t count)
{
    return count == 1 ? "" : "s";
}

size_t text_utf8_mark_size(const void *bytes, size_t size)
{
    const size_t mark_size = strlen("\uFEFF");
    return size >= mark_size && memcmp(bytes, "\uFEFF", mark_size) == 0 ? mark_size : 0;
}

bool text_has_extension(const char *name, const char *extension)
{
    return g_ascii_strcasecmp(name + text_stem_length(name), extension) == 0;
}

bool text_has_any_extension(const char *name, const char *const *extensions)
{
    while (*extensions != nullptr && !text_has_extension(name, *extensions))
        extensions++;
    return *extensions != nullptr;
}

size_t text_stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot != nullptr ? (size_t)(dot - name) : strlen(name);
}

int text_number_width(unsigned highest, int at_least)
{
    int width = 1;
    for (; highest >= 10; highest /= 10)
        width++;
    return MAX(width, at_least);
}
char *text_from_file(const uint8_t *bytes, size_t size)
{
    const bool is_utf16 =
        size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    if (is_utf16)
        return g_convert((const char *)bytes, (gssize)size, "UTF-8", "UTF-16", nullptr, nullptr,
                         nullptr);
    const size_t mark = text_utf8_mark_size(bytes, size);
    return memchr(bytes, 0, size) == nullptr ? g_strndup((const char *)bytes + mark, size - mark)
                                             : nullptr;
}
