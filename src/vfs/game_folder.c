#include "vfs/game_folder.h"

#include "export/gallery.h"
#include "io/directory.h"
#include "vfs/archive.h"
#include "vfs/gallery_page.h"
#include "vfs/names.h"
#include "vfs/neighbour.h"

static bool write_index(GString *out, const void *subject, G_GNUC_UNUSED uint32_t item,
                        RetroarcError *error)
{
    RetroarcListing listing;
    if (!retroarc_list(((const GameFolder *)subject)->root, &listing, error))
        return false;
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(GalleryItem));
    for (size_t i = 0; i < listing.count; i++) {
        GalleryItem link = {GALLERY_ARCHIVE, "", listing.entries[i].name, NULL};
        if (retroarc_is_folder(listing.entries[i].node))
            g_array_append_val(links, link);
    }
    return gallery_write(out, "Game folder", links, error);
}

static bool fill_root(FolderBuilder *builder, void *subject, G_GNUC_UNUSED uint32_t item,
                      G_GNUC_UNUSED RetroarcError *error)
{
    const GPtrArray *archives = builder->origin->tree->archives;
    g_autoptr(Names) names = names_new();
    builder_add_text(builder, names_claim(names, GALLERY_FILE),
                     (TextRecipe){write_index, subject, .is_long = true});
    for (size_t i = 0; i < archives->len; i++) {
        Archive *archive = archives->pdata[i];
        g_autofree char *clean = name_clean(archive->inside.source->name);
        builder_add_folder(builder, names_claim(names, clean), archive_top_folder(archive))
            ->origin = &archive->top;
    }
    return true;
}

static void probe_file(GameFolder *folder, const char *name)
{
    Retroarc *tree = folder->origin.tree;
    RetroarcError error;
    RouteAccess access;
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    Source *source = neighbour_open(tree, name, path, &access, &error);
    Archive *archive = source != NULL ? archive_probe(tree, source, access, &error) : NULL;
    if (archive != NULL) {
        source_suspend(archive->inside.source);
        g_ptr_array_add(tree->archives, archive);
    } else if (error.code != EMEDIUMTYPE) {
        problems_add_failure(folder->problems, &error);
    }
}

GameFolder *game_folder_open(Retroarc *tree, const char *path, Access access, RetroarcError *error)
{
    g_autoptr(GPtrArray) names = directory_names(tree->folder, path, error);
    if (names == NULL)
        return NULL;
    g_autoptr(GameFolder) folder = g_new0(GameFolder, 1);
    folder->path = g_strdup(path);
    folder->problems = problems_new();
    folder->origin = (Origin){tree, NULL, access};
    for (size_t i = 0; i < names->len; i++)
        probe_file(folder, names->pdata[i]);
    if (tree->archives->len == 0 && folder->problems->len > 0) {
        error_format(error, EIO, "%s", problems_at(folder->problems, 0)->message);
        return NULL;
    }
    if (tree->archives->len == 0) {
        error_format(error, EMEDIUMTYPE,
                     "%s: found a folder with no readable game file directly in it; supported "
                     "are " SUPPORTED_FORMATS,
                     path);
        return NULL;
    }
    folder->root = folder_new_root(&folder->origin, (FolderRecipe){fill_root, folder, 0});
    return g_steal_pointer(&folder);
}

void game_folder_free(GameFolder *folder)
{
    if (folder == NULL)
        return;
    g_array_unref(folder->problems);
    g_free(folder->path);
    g_free(folder);
}
