#include "formats/gpl.h"
#include "base/text.h"

static bool is_header_or_comment(const char *line)
{
    return *line == '\0' || *line == '#' || g_str_has_prefix(line, "Name:") ||
           g_str_has_prefix(line, "Columns:") || g_str_has_prefix(line, "Channels:");
}

/* What follows the three numbers is the colour's name, or Aseprite's alpha and then the name. */
static bool parse_color(const char *line, uint8_t color[3])
{
    for (size_t channel = 0; channel < 3; channel++) {
        char *end = nullptr;
        gint64 value = g_ascii_strtoll(line, &end, 10);
        if (end == line || value < 0 || value > UINT8_MAX ||
            (*end != '\0' && !g_ascii_isspace(*end)))
            return false;
        color[channel] = (uint8_t)value;
        line = end;
    }
    return true;
}

bool gpl_parse(const Blob *file, const char *path, Palette *palette, RetroarcError *error)
{
    g_autofree char *text = g_utf8_make_valid((const char *)file->bytes, (gssize)file->size);
    const char *start = text + text_utf8_mark_size(file->bytes, file->size);
    if (!g_str_has_prefix(start, GPL_SIGNATURE))
        return FAIL(error, EINVAL,
                    "%s: not a palette: it is neither a game's picture nor UTF-8 text that starts "
                    "with '%s'",
                    path, GPL_SIGNATURE);

    *palette = (Palette){};
    g_auto(GStrv) lines = g_strsplit_set(start, strchr(start, '\n') != nullptr ? "\n" : "\r", -1);
    for (size_t i = 1; lines[i] != nullptr; i++) {
        const char *line = g_strstrip(lines[i]);
        if (is_header_or_comment(line))
            continue;
        if (palette->count == PALETTE_SIZE)
            return FAIL(error, EINVAL, "%s: line %zu: a palette holds at most %d colours", path,
                        i + 1, PALETTE_SIZE);
        if (!parse_color(line, palette->colors[palette->count++]))
            return FAIL(error, EINVAL, "%s: line %zu: '%.40s' is not three numbers from 0 to 255",
                        path, i + 1, line);
    }
    return palette->count > 0 || FAIL(error, EINVAL, "%s: the palette has no colours", path);
}

static void append_channel(GString *out, uint8_t value, char separator)
{
    char field[] = {' ', ' ', '0', separator};
    for (size_t at = 3; value > 0; value /= 10)
        field[--at] = (char)('0' + value % 10);
    g_string_append_len(out, field, sizeof field);
}

void gpl_write(GString *out, const Palette *palette, const char *name)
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
