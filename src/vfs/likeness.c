#include "vfs/likeness.h"

#include "base/text.h"
#include "export/gpl.h"
#include "export/json.h"
#include "export/png_compare.h"

/* A later release may add fields, and name what was unknown. */
static bool says_nothing_new(json_t *copy, const json_t *original, bool lists_have_grown)
{
    if (json_is_object(copy) && json_is_object(original)) {
        for (void *member = json_object_iter(copy); member != NULL;
             member = json_object_iter_next(copy, member))
            if (!says_nothing_new(json_object_iter_value(member),
                                  json_object_get(original, json_object_iter_key(member)),
                                  lists_have_grown))
                return false;
        return true;
    }
    if (json_is_array(copy) && json_is_array(original)) {
        for (size_t i = 0; i < json_array_size(copy); i++)
            if (!says_nothing_new(json_array_get(copy, i), json_array_get(original, i),
                                  lists_have_grown))
                return false;
        return lists_have_grown || json_array_size(copy) == json_array_size(original);
    }
    return json_equal(copy, original) || g_strcmp0(json_string_value(copy), "unknown") == 0;
}

static GString *with_plain_line_ends(const Blob *file)
{
    GString *text = g_string_new_len((const char *)file->bytes, (gssize)file->size);
    g_string_replace(text, "\r\n", "\n", 0);
    return text;
}

bool files_mean_the_same(const char *path, const Blob *copy, const Blob *original,
                         bool lists_have_grown)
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
    if (text_has_any_extension(path, (const char *[]){".json", ".tsj", NULL})) {
        g_autoptr(json_t) a = json_from_file(copy, &ignored);
        g_autoptr(json_t) b = json_from_file(original, &ignored);
        return a != NULL && says_nothing_new(a, b, lists_have_grown);
    }
    g_autoptr(GString) a = with_plain_line_ends(copy);
    g_autoptr(GString) b = with_plain_line_ends(original);
    return text_has_any_extension(path, (const char *[]){".txt", ".pot", NULL}) &&
           g_string_equal(a, b);
}
