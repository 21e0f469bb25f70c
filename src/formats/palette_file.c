#include "formats/palette_file.h"

#include "base/text.h"
#include "formats/gpl.h"

static void append_channel(GString *out, uint8_t value, char separator)
{
    char field[] = {' ', ' ', '0', separator};
    for (size_t at = 3; value > 0; value /= 10)
        field[--at] = (char)('0' + value % 10);
    g_string_append_len(out, field, sizeof field);
}

void palette_file_write(GString *out, const Palette *palette, const char *name)
{
    g_string_append(out, GPL_SIGNATURE "\nName: ");
    text_append_printable(out, name);
    g_string_append(out, "\nColumns: 16\n#\n");
    for (unsigned i = 0; i < palette->count; i++) {
        append_channel(out, palette->colors[i][0], ' ');
        append_channel(out, palette->colors[i][1], ' ');
        append_channel(out, palette->colors[i][2], '\t');
        g_string_append(out, "Index ");
        text_append_number(out, (int)i);
        g_string_append_c(out, '\n');
    }
}
