#include "games/zombie/palette_search.h"

#include "base/names.h"
#include "games/zombie/hsi.h"
#include "games/zombie/sb0.h"

static bool read_picture_palette(const Source *source, const Entry *entry, Palette *palette,
                                 RetroarcError *error)
{
    uint8_t header[HSI_HEADER_SIZE];
    Hsi hsi;
    RetroarcError cause;
    if (!source_peek(source, entry->span, header, sizeof header, error))
        return false;
    if (!hsi_identify(header, sizeof header))
        return FAIL(error, ENOENT, "%s: not a picture", entry->name);
    if (!hsi_parse(source, entry->span, header, &hsi, &cause))
        return FAIL(error, EINVAL, "%s: no palette to take: %s", entry->name, cause.message);
    if (hsi.color_count == 0)
        return FAIL(error, EINVAL, "%s: no palette to take: it is a 24-bit picture", entry->name);
    return hsi_read_palette(&hsi, palette, error);
}

char *zombie_find_palette(const Source *source, const char *wanted, Palette *palette,
                          RetroarcError *error)
{
    uint8_t head[SOURCE_HEAD_SIZE];
    g_autoptr(Entries) entries = entries_new();
    g_autoptr(Problems) problems = problems_new();
    if (!source_head(source, head, error))
        return NULL;
    if (!sb0_identify(head, sizeof head))
        entries_add_whole(entries, source);
    else if (wanted != NULL && !sb0_read(source, entries, problems, error))
        return NULL;

    error_format(error, ENOENT, "%s: there is no such picture in it", source->path);
    for (size_t i = 0; i < entries->len && error->code == ENOENT; i++) {
        const Entry *entry = entries_at(entries, i);
        if ((wanted == NULL || name_is_called(entry->name, wanted)) &&
            read_picture_palette(source, entry, palette, error))
            return g_strdup(entry->name);
    }
    const RetroarcError *failure = problems_failure(problems);
    if (failure != NULL)
        *error = *failure;
    return NULL;
}
