#include "vfs/palette_source.h"

#include "base/limits.h"
#include "base/text.h"
#include "export/gpl.h"
#include "games/zombie/sb0.h"
#include "io/directory.h"
#include "io/entrance.h"
#include "vfs/archive.h"
#include "vfs/neighbour.h"

#include <fcntl.h>

static bool read_picture_palette(const Source *source, Span span, const char *name,
                                 Palette *palette, RetroarcError *error)
{
    uint8_t header[HSI_HEADER_SIZE];
    Hsi hsi;
    RetroarcError cause;
    if (!source_peek(source, span, header, sizeof header, error))
        return false;
    if (!hsi_identify(header, sizeof header))
        return FAIL(error, ENOENT, "%s: not a picture", name);
    if (!hsi_parse(source, span, header, &hsi, &cause))
        return FAIL(error, EINVAL, "%s: no palette to take: %s", name, cause.message);
    if (hsi.color_count == 0)
        return FAIL(error, EINVAL, "%s: no palette to take: it is a 24-bit picture", name);
    return hsi_read_palette(&hsi, palette, error);
}

/* A user may have seen the picture as ANI1.RAW in raw/, or as ANI1.png in images/. */
static bool is_called(const char *name, const char *wanted)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *target = g_utf8_casefold(wanted, -1);
    g_autofree char *stem = g_strndup(folded, text_stem_length(folded));
    g_autofree char *image = g_strconcat(stem, ".png", NULL);
    return strcmp(target, folded) == 0 || strcmp(target, stem) == 0 || strcmp(target, image) == 0;
}

/* Returns the name of the picture. The error's code is ENOENT if there is none of that name. */
static char *find_in_file(const Source *source, const char *wanted, Palette *palette,
                          RetroarcError *error)
{
    uint8_t head[HSI_HEADER_SIZE];
    g_autoptr(Entries) entries = entries_new();
    g_autoptr(Problems) problems = problems_new();
    if (!source_peek(source, source_whole(source), head, sizeof head, error))
        return NULL;
    if (!sb0_identify(head, sizeof head))
        entries_add(entries, g_utf8_make_valid(source->name, -1), source_whole(source), source,
                    NULL);
    else if (!sb0_read(source, entries, problems, error))
        return NULL;

    error->code = ENOENT;
    for (size_t i = 0; i < entries->len && error->code == ENOENT; i++) {
        const Entry *entry = entries_at(entries, i);
        if (is_called(entry->name, wanted) &&
            read_picture_palette(source, entry->span, entry->name, palette, error))
            return g_strdup(entry->name);
    }
    const Problem *failure = problems_find(problems, RETROARC_READ_FAILURE);
    if (failure != NULL)
        error_format(error, EIO, "%s", failure->message);
    return NULL;
}

static char *find_in_archives(Retroarc *tree, const char *wanted, Palette *palette,
                              RetroarcError *error)
{
    char *found = NULL;
    error->code = ENOENT;
    for (size_t i = 0; i < tree->archives->len && found == NULL && error->code == ENOENT; i++) {
        const Archive *archive = tree->archives->pdata[i];
        const Source *known = archive->inside.source;
        g_autoptr(Source) source = source_open(tree->folder, known->name, known->path, error);
        if (source != NULL)
            found = find_in_file(source, wanted, palette, error);
        if (found != NULL && tree->game_folder != NULL)
            tree->chosen_access = archive->top.access;
    }
    return found;
}

static bool read_palette_file(const RetroarcOptions *options, Palette *palette, Access *access,
                              RetroarcError *error)
{
    const char *path = options->palette;
    g_autoptr(Source) source = source_open(AT_FDCWD, path, path, error);
    if (source == NULL && error->code == ENOENT)
        return FAIL(error, EINVAL, "palette '%s' is neither a picture in the archive nor a file",
                    path);
    if (source == NULL)
        return false;
    *access = entrance_access(path, &source->status, options).whole;
    g_autoptr(Blob) start =
        source_load(source, (Span){0, MIN(source->size, LIMIT_PALETTE_FILE_BYTES)}, error);
    if (start == NULL)
        return false;
    if (hsi_identify(start->bytes, start->size))
        return read_picture_palette(source, source_whole(source), path, palette, error);
    if (start->size < source->size)
        return FAIL(error, EINVAL, "%s: not a palette: it is past the limit of %d bytes", path,
                    LIMIT_PALETTE_FILE_BYTES);
    return gpl_parse(start, path, palette, error);
}

bool palette_choose(Retroarc *tree, const RetroarcOptions *options, RetroarcError *error)
{
    g_autofree char *wanted_text = g_utf8_make_valid(options->palette, -1);
    tree->chosen_origin = find_in_archives(tree, wanted_text, &tree->chosen_palette, error);
    if (tree->chosen_origin == NULL) {
        if (error->code != ENOENT ||
            !read_palette_file(options, &tree->chosen_palette, &tree->chosen_access, error))
            return false;
        tree->chosen_origin = g_path_get_basename(wanted_text);
    }
    tree->chosen_colors = (Colors){.palette = &tree->chosen_palette,
                                   .origin = tree->chosen_origin,
                                   .reason = "named by the palette option"};
    return true;
}

bool palette_from_neighbour(const Retroarc *tree, const char *archive, const char *picture,
                            Palette *palette, Access *access, RetroarcError *error)
{
    g_autoptr(GPtrArray) names = directory_names(tree->folder, ".", error);
    for (size_t i = 0; names != NULL && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_ascii_strcasecmp(name, archive) != 0)
            continue;
        RouteAccess found_access;
        g_autoptr(Source) source = neighbour_open(tree, name, name, &found_access, error);
        g_autofree char *found =
            source != NULL ? find_in_file(source, picture, palette, error) : NULL;
        if (found != NULL) {
            *access = found_access.whole;
            return true;
        }
        if (error_is_read_failure(error))
            return false;
    }
    if (names != NULL || !error_is_read_failure(error))
        error->code = ENOENT;
    return false;
}
