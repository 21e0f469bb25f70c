/* Whether a file that cannot be packed was merely saved again. */
#include "edit/job.h"

#include "base/text.h"
#include "formats/gpl.h"
#include "formats/json.h"
#include "formats/png/png_reader.h"

static GString *with_plain_line_ends(const Blob *file)
{
    GString *text = g_string_new_len((const char *)file->bytes, (gssize)file->size);
    g_string_replace(text, "\r\n", "\n", 0);
    return text;
}

bool files_mean_the_same(const char *path, const Blob *copy, const Blob *original)
{
    RetroarcError ignored;
    if (text_has_extension(path, ".png"))
        return png_files_look_alike(copy, original);
    if (text_has_extension(path, ".gpl")) {
        Palette a;
        Palette b;
        return gpl_parse(copy, path, &a, &ignored) && gpl_parse(original, path, &b, &ignored) &&
               a.count == b.count && memcmp(a.colors, b.colors, sizeof a.colors) == 0;
    }
    if (text_has_any_extension(path, (const char *[]){".json", ".tsj", nullptr})) {
        g_autoptr(json_t) a = json_from_file(copy, &ignored);
        g_autoptr(json_t) b = json_from_file(original, &ignored);
        return json_equal(a, b);
    }
    g_autoptr(GString) a = with_plain_line_ends(copy);
    g_autoptr(GString) b = with_plain_line_ends(original);
    return text_has_any_extension(path, (const char *[]){".txt", ".pot", nullptr}) &&
           g_string_equal(a, b);
}
