#include "tree/game_folder.h"

#include "base/directory.h"
#include "render/gallery.h"
#include "tree/archive.h"
#include "tree/contact_sheet.h"
#include "tree/names.h"
#include "tree/tree.h"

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

static void probe_file(GameFolder *folder, const char *name, const char *guarded_path)
{
    Retroarc *tree = folder->origin.tree;
    struct stat status;
    if (fstatat(tree->folder, name, &status, 0) != 0 || !S_ISREG(status.st_mode))
        return;
    RetroarcError error;
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    Archive *archive = archive_probe(tree, name, path, guarded_path, &error);
    if (archive != NULL) {
        source_suspend(archive->inside.source);
        g_ptr_array_add(tree->archives, archive);
    } else if (error.code != EMEDIUMTYPE) {
        problems_add(folder->problems, name, 0, "left out: %s", strerror(error.code));
    }
}

GameFolder *game_folder_open(Retroarc *tree, const char *path, const char *shared_path,
                             RetroarcError *error)
{
    struct stat status;
    g_autoptr(GPtrArray) names = directory_names(tree->folder, path, error);
    if (names == NULL)
        return NULL;
    if (fstat(tree->folder, &status) != 0) {
        (void)FAIL_ERRNO(error, path);
        return NULL;
    }
    g_autoptr(GameFolder) folder = g_new0(GameFolder, 1);
    folder->path = g_strdup(path);
    folder->problems = problems_new();
    folder->origin = (Origin){
        tree, NULL, access_behind_folders(access_of(tree->folder, &status), path, shared_path)};

    /* The root stands for the folders above this one; only a symbolic link can lead past others. */
    g_autofree char *guarded_path = shared_path != NULL ? realpath(path, NULL) : NULL;
    for (size_t i = 0; i < names->len; i++)
        probe_file(folder, names->pdata[i], guarded_path);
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
