/* Finds out what the user has named, and makes it the root of a tree. */
#include "vfs/format.h"

#include "base/charset.h"
#include "base/text.h"
#include "io/access/guard.h"
#include "io/disk/disk.h"
#include "io/packages/package_folder.h"
#include "io/source.h"
#include "vfs/collection.h"
#include "vfs/survey.h"

static bool set_root(Retroarc *tree, RetroarcNode *root)
{
    root->parent = root;
    return tree_adopt(tree, &root, 1);
}

static Container *open_folder(Retroarc *tree, const char *path, struct stat *status,
                              RetroarcError *error)
{
    return tree_keep(tree, disk_folder_open(&tree->disk, path, status, error),
                     (GDestroyNotify)container_free);
}

static Container *open_folder_of(Retroarc *tree, const char *path, RetroarcError *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return open_folder(tree, folder, &(struct stat){}, error);
}

static bool open_archive(Retroarc *tree, Archive *archive, Guard *guard, RetroarcError *error)
{
    Container *container = open_folder_of(tree, archive->source->path, error);
    if (container == nullptr)
        return false;
    disk_folder_serve_as_neighbours(container, guard);
    archive->neighbours = game_folder_new(tree, container, nullptr);
    game_folder_add_named(archive->neighbours, archive);
    return set_root(tree, archive_new_folder(archive));
}

static bool open_file(Retroarc *tree, const char *path, const RetroarcOptions *options,
                      RetroarcError *error)
{
    struct stat status;
    Source *source = tree_keep(tree, disk_file_open(&tree->disk, path, &status, error),
                               (GDestroyNotify)source_free);
    if (source == nullptr)
        return false;
    if (text_has_extension(source->name, ".cue")) {
        Container *folder = open_folder_of(tree, path, error);
        g_autofree char *image =
            folder != nullptr ? cue_sheet_follow(source, folder, error) : nullptr;
        return image != nullptr &&
               (!text_has_extension(image, ".cue") ? open_file(tree, image, options, error)
                                                   : survey_refuse_file(tree, source, "", error));
    }
    Guard *guard = &disk_file_handle(source)->guard;
    Member *member = tree_member(
        tree, (Member){.source = source, .access = entrance_access(path, &status, options, guard)});
    Archive *archive = archive_open(tree, member, nullptr, error);
    if (archive != nullptr)
        return open_archive(tree, archive, guard, error);
    if (error->code != EMEDIUMTYPE)
        return false;
    member->folder =
        tree_keep(tree, package_folder_open(source, member->access.end, tree->store, error),
                  (GDestroyNotify)container_free);
    if (member->folder != nullptr)
        return set_root(tree, collection_new(tree, member, nullptr));
    const RetroarcError cause = *error;
    return !error_is_read_failure(&cause) &&
           survey_refuse_file(tree, source, cause.code != EMEDIUMTYPE ? cause.message : "", error);
}

static bool open_root(Retroarc *tree, const char *path, const RetroarcOptions *options,
                      RetroarcError *error)
{
    struct stat status;
    Container *folder = open_folder(tree, path, &status, error);
    if (folder == nullptr)
        return error->code == ENOTDIR && open_file(tree, path, options, error);
    const RouteAccess access =
        entrance_access(path, &status, options, &disk_folder_handle(folder)->guard);
    Member *member = tree_member(tree, (Member){.folder = folder, .access = access});
    return set_root(tree, collection_new(tree, member, nullptr));
}

static bool check_encoding(const char *encoding, RetroarcError *error)
{
    g_autoptr(Charset) charset = charset_open(encoding, error);
    return charset != nullptr;
}

static bool add_chosen_game(Archive *archive, void *games)
{
    RetroarcError ignored; /* a saved game then says that it has no data file */
    if (archive_read_index(archive, &ignored))
        g_array_append_vals(games, &(Lender){archive, survey_access(archive)}, 1);
    return false;
}

/* What the game option names is a tree of its own, so that it may be a download or a folder. */
static bool choose_game(Retroarc *tree, RetroarcOptions options, RetroarcError *error)
{
    const char *path = options.game;
    options.game = options.palette = nullptr;
    Retroarc *games = tree_keep(tree, tree_open(path, &options, tree->formats, error),
                                (GDestroyNotify)retroarc_close);
    if (games == nullptr)
        return false;
    tree->chosen_games =
        tree_keep(tree, g_array_new(FALSE, FALSE, sizeof(Lender)), (GDestroyNotify)g_array_unref);
    survey_find(games, add_chosen_game, tree->chosen_games);
    return true;
}

Retroarc *tree_open(const char *path, const RetroarcOptions *options, const Format *const *formats,
                    RetroarcError *error)
{
    static const RetroarcOptions DEFAULTS = {.cache_bytes = RETROARC_DEFAULT_CACHE_BYTES};
    if (options == nullptr)
        options = &DEFAULTS;
    Retroarc *tree = tree_new(path, options, formats);
    if (open_root(tree, path, options, error) &&
        (options->encoding == nullptr || check_encoding(options->encoding, error)) &&
        (options->game == nullptr || choose_game(tree, *options, error)) &&
        (options->palette == nullptr || palette_choose(tree, options, error)) &&
        survey_finds_game(tree, path, !options->always_search, error))
        return tree;
    retroarc_close(tree);
    return nullptr;
}
