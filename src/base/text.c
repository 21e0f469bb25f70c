#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void text_append_printable(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const char *plain = valid;
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_iscntrl(letter)) {
            g_string_append_len(out, plain, at - plain);
            g_string_append_printf(out, "\\x%02X", letter);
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

bool text_has_extension(const char *name, const char *extension)
{
    return g_ascii_strcasecmp(name + text_stem_length(name), extension) == 0;
}

size_t text_stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL ? (size_t)(dot - name) : strlen(name);
}

int text_number_width(unsigned highest, int at_least)
{
    int width = 1;
    for (; highest >= 10; highest /= 10)
        width++;
    return MAX(width, at_least);
}
