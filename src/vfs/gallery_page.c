#include "vfs/gallery_page.h"

#include "export/gallery.h"

typedef struct {
    GArray *items;
    GPtrArray *paths;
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
        GalleryItem item = {GALLERY_PICTURE, path, listing.entries[i].name, &node->picture};
        if (node->type == NODE_FOLDER) {
            if (!collect(collection, node, g_strconcat(path, item.name, "/", NULL), error))
                return false;
        } else if (node->type == NODE_PICTURE && node->parent == folder) {
            g_array_append_val(collection->items, item);
        } else if (node->type == NODE_RAW && node->raw.is_sound) {
            item.role = GALLERY_SOUND;
            g_array_append_val(collection->items, item);
        }
    }
    return true;
}

bool gallery_page_write(GString *out, const char *title, RetroarcNode *top, RetroarcError *error)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(GalleryItem));
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    return collect(&(Collection){items, paths}, top, g_strdup(""), error) &&
           gallery_write(out, title, items, error);
}
