#include "vfs/gallery_page.h"

#include "export/gallery.h"
#include "vfs/files.h"

typedef struct {
    GArray *items;
    GPtrArray *paths;
    const GPtrArray *raw_sounds;
} Collection;

/* Takes `path`. A folder that cannot be read has nothing to show, and costs the page no more. */
static bool collect(Collection *collection, RetroarcNode *folder, char *path, RetroarcError *error)
{
    g_ptr_array_add(collection->paths, path);
    RetroarcListing listing;
    if (!retroarc_list(folder, &listing, error))
        return error->code == EIO;
    for (size_t i = 0; i < listing.count; i++) {
        RetroarcNode *node = listing.entries[i].node;
        GalleryItem item = {GALLERY_PICTURE, path, listing.entries[i].name, file_picture(node)};
        if (retroarc_is_folder(node) && strcmp(item.name, "animations") != 0 &&
            strcmp(item.name, "tiles-by-kind") != 0) {
            if (!collect(collection, node, g_strconcat(path, item.name, "/", NULL), error))
                return false;
        } else if (item.picture != NULL && node->parent == folder) {
            g_array_append_val(collection->items, item);
        } else if (g_ptr_array_find_with_equal_func((GPtrArray *)collection->raw_sounds, item.name,
                                                    g_str_equal, NULL)) {
            item.role = GALLERY_SOUND;
            g_array_append_val(collection->items, item);
        }
    }
    return true;
}

bool gallery_page_write(GString *out, const char *title, RetroarcNode *top,
                        const GPtrArray *raw_sounds, RetroarcError *error)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(GalleryItem));
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    return collect(&(Collection){items, paths, raw_sounds}, top, g_strdup(""), error) &&
           gallery_write(out, title, items, error);
}
