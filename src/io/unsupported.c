#include "io/source.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* What people mistake for a game's data: its namesake, its download and its neighbours. */
static const struct {
    const char *signature;
    const char *description;
} SIGNATURES[] = {
    {"<stata_dta>", "a Stata data set"},
    {"PK", "a zip archive"},
    {"7z\xBC\xAF", "a 7-Zip archive"},
    {"Rar!", "a RAR archive (unpack it first)"},
    {"\x1F\x8B", "a gzip file (unpack it first)"},
    {"SZDD", "a file packed by Microsoft's COMPRESS (expand it first)"},
    {"MZ", "a DOS or Windows program"},
};

/* Release number, byte order, file type. */
static bool is_old_stata(const uint8_t *head, size_t size)
{
    return size >= 3 && head[0] >= 102 && head[0] <= 115 && (head[1] == 1 || head[1] == 2) &&
           head[2] == 1;
}

char *unsupported_describe(const Source *source)
{
    RetroarcError ignored; /* its head has been read before */
    uint8_t head[SOURCE_HEAD_SIZE];
    const size_t size = MIN(source->size, sizeof head);
    source_head(source, head, &ignored);
    if (size == 0)
        return g_strdup("an empty file");
    if (is_old_stata(head, size))
        return g_strdup(SIGNATURES[0].description);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNATURES); i++) {
        size_t length = strlen(SIGNATURES[i].signature);
        if (size >= length && memcmp(head, SIGNATURES[i].signature, length) == 0)
            return g_strdup(SIGNATURES[i].description);
    }
    GString *description = g_string_new("unknown data that starts");
    for (size_t i = 0; i < MIN(size, 8); i++)
        g_string_append_printf(description, " %02X", head[i]);
    return g_string_free(description, FALSE);
}
