/* A cue sheet is a text that names the files of a disc's tracks. */
#include "io/disk/disk.h"

#include "base/text.h"

enum { LARGEST_SHEET = 64 << 10 };

/* The name of the first file with a track of data, without the folders of the machine that made it.
 */
static char *data_file_in(const Blob *sheet)
{
    g_autoptr(GRegex) pattern = g_regex_new(
        "FILE[ \t]+(?:\"([^\"\r\n]+)\"|(\\S+))(?:(?!FILE\\s).)*?TRACK\\s+\\d+\\s+(?:MODE|CDI)",
        G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOTALL, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_regex_match_full(pattern, (const char *)sheet->bytes, (gssize)sheet->size, 0, 0, &match,
                            nullptr))
        return nullptr;
    g_autofree char *path = g_match_info_expand_references(match, "\\1\\2", nullptr);
    return g_path_get_basename(g_strdelimit(path, "\\", '/'));
}

char *cue_sheet_follow(const Source *sheet, Container *folder, RetroarcError *error)
{
    g_autoptr(Blob) text = source_load(sheet, source_clip(sheet, (Span){0, LARGEST_SHEET}), error);
    if (text == nullptr)
        return nullptr;
    g_autofree char *named = data_file_in(text);
    if (named == nullptr) {
        error_format(error, EMEDIUMTYPE, "%s: the cue sheet names no track of data", sheet->path);
        return nullptr;
    }
    /* People rename the two files, and leave the sheet as it was. */
    g_autofree char *renamed = g_strdup_printf("%.*s%s", (int)text_stem_length(sheet->name),
                                               sheet->name, named + text_stem_length(named));
    const Member *image = container_find(folder, named, error);
    if (image == nullptr && error->code == ENOENT)
        image = container_find(folder, renamed, error);
    if (image == nullptr && error->code == ENOENT)
        error_format(error, ENOENT, "%s: its disc image, %s, is not beside it", sheet->path, named);
    return image != nullptr ? g_build_filename(folder->path, image->name, nullptr) : nullptr;
}
