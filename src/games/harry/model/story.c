#include "games/harry/model/story.h"

#include "base/charset.h"

enum { FIRST_COLOR_CODE = 200, LAST_COLOR_CODE = 206, END_OF_FILE = 0x1A };

char *story_decode(const uint8_t *bytes, size_t size)
{
    g_autoptr(GString) letters = g_string_new(nullptr);
    for (size_t i = 0; i < size; i++)
        if (!g_ascii_iscntrl(bytes[i]) &&
            (bytes[i] < FIRST_COLOR_CODE || bytes[i] > LAST_COLOR_CODE))
            g_string_append_c(letters, (char)bytes[i]);
    g_autoptr(Charset) dos =
        g_str_is_ascii(letters->str) ? nullptr : charset_open("CP437", &(RetroarcError){});
    return dos != nullptr ? charset_decode(dos, (const uint8_t *)letters->str, letters->len)
                          : g_utf8_make_valid(letters->str, -1);
}

void story_append_speech(GString *out, const char *speaker, const char *text)
{
    g_string_append_printf(out, "%s%s: %s\n", out->len > 0 ? "\n" : "", speaker, text);
}

/* False at the end. The game drops a line's last character, which is nearly always a semicolon. */
static bool next_line(const Blob *file, size_t *position, char **line)
{
    const uint8_t *start = file->bytes + *position;
    if (*position >= file->size || *start == END_OF_FILE)
        return false;
    size_t length = 0;
    while (*position + length < file->size && start[length] != '\n' && start[length] != END_OF_FILE)
        length++;
    *position += length + (*position + length < file->size && start[length] == '\n');
    length -= length > 0 && start[length - 1] == '\r';
    g_free(*line);
    *line = g_strchomp(story_decode(start, MAX(length, 1) - 1));
    return true;
}

/* nullptr for a line that shows a picture, or waits. */
static const char *speaker_of(char mark)
{
    switch (mark) {
    case '-':
    case '*':
        return "Diane";
    case '+':
    case '/':
        return "Harry";
    case '}':
        return "Alien leader";
    case '=':
        return "Caption";
    default:
        return nullptr;
    }
}

void story_write_dialogue(GString *out, const Blob *file)
{
    g_autofree char *line = nullptr;
    for (size_t position = 0; next_line(file, &position, &line) && !g_str_has_prefix(line, "-EOT");)
        if (speaker_of(*line) != nullptr && line[1] != '\0')
            story_append_speech(out, speaker_of(*line), line + 1);
}

void story_write_page(GString *out, const Blob *file)
{
    g_autofree char *line = nullptr;
    for (size_t position = 0; next_line(file, &position, &line);)
        if (*line == '-')
            g_string_append_printf(out, "%s\n", line + 1);
}
