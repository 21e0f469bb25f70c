/* Finds out what the user has named, and makes it the root of a tree. */
#include "vfs/format.h"

#include "base/charset.h"
#include "io/access/guard.h"
#include "io/disk/disk.h"
#include "io/packages/package_folder.h"
#include "io/source.h"
#include "vfs/collection.h"
#include "vfs/survey.h"

/* A game in a download of up to this size is opened at once, so that its notes can be shown. */
enum { LARGEST_OPENED_AT_ONCE = 16 << 20 };

/* `cause` may be empty. */
static bool refuse(const Retroarc *tree, const char *path, const char *found, const char *cause,
                   RetroarcError *error)
{
    g_autofree char *supported = format_list(tree->formats, ", ");
    g_autofree char *aside = *cause != '\0' ? g_strdup_printf(" (%s)", cause) : g_strdup("");
    return FAIL(error, EMEDIUMTYPE,
                "%s: found %s%s; supported are %s, also in folders, zips, 7z files and disc images",
                path, found, aside, supported);
}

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

static bool open_file(Retroarc *tree, const char *path, const RetroarcOptions *options,
                      RetroarcError *error)
{
    struct stat status;
    Source *source = tree_keep(tree, disk_file_open(&tree->disk, path, &status, error),
                               (GDestroyNotify)source_free);
    if (source == NULL)
        return false;
    Guard *guard = &disk_file_handle(source)->guard;
    Member *member = tree_member(
        tree, (Member){.source = source, .access = entrance_access(path, &status, options, guard)});
    const Format *format = format_identify(tree->formats, source, error);
    if (format != NULL) {
        g_autofree char *folder = g_path_get_dirname(path);
        Container *container = open_folder(tree, folder, &status, error);
        if (container == NULL)
            return false;
        disk_folder_serve_as_neighbours(container, guard);
        GameFolder *neighbours = game_folder_new(tree, container);
        Archive *archive = archive_new(tree, format, member, neighbours);
        game_folder_add_named(neighbours, archive);
        return set_root(tree, archive_new_folder(archive));
    }
    if (error->code != EMEDIUMTYPE)
        return false;
    member->folder =
        tree_keep(tree, package_folder_open(source, member->access.end, tree->store, error),
                  (GDestroyNotify)container_free);
    if (member->folder != NULL)
        return set_root(tree, collection_new(tree, member));
    if (error_is_read_failure(error))
        return false;
    g_autofree char *found = unsupported_describe(source);
    return refuse(tree, path, found, error->code != EMEDIUMTYPE ? error->message : "", error);
}

static bool open_root(Retroarc *tree, const char *path, const RetroarcOptions *options,
                      RetroarcError *error)
{
    struct stat status;
    Container *folder = open_folder(tree, path, &status, error);
    if (folder == NULL)
        return error->code == ENOTDIR && open_file(tree, path, options, error);
    const RouteAccess access =
        entrance_access(path, &status, options, &disk_folder_handle(folder)->guard);
    return set_root(tree, collection_new(tree, tree_member(tree, (Member){.folder = folder,
                                                                          .access = access})));
}

static bool is_usable(Archive *archive, void *cause)
{
    RetroarcError error;
    if (archive->source->outer == NULL || archive->source->size > LARGEST_OPENED_AT_ONCE ||
        archive_load(archive, &error))
        return true;
    g_string_assign(cause, error.message);
    return false;
}

static void note_first_problem(const RetroarcProblem *problem, void *cause)
{
    if (((GString *)cause)->len == 0)
        g_string_assign(cause, problem->message);
}

static bool find_a_game(Retroarc *tree, const char *path, RetroarcError *error)
{
    RetroarcNode *root = retroarc_node(tree, RETROARC_ROOT_INODE);
    if (archive_of(root) != NULL)
        return archive_load(archive_of(root), error);
    if (!retroarc_list(root, &(RetroarcListing){0}, error))
        return false;
    g_autoptr(GString) cause = g_string_new(NULL);
    if (survey_find(tree, is_usable, cause) != NULL)
        return true;
    retroarc_visit_problems(tree, RETROARC_PROBLEMS_SEEN, note_first_problem, cause);
    return refuse(tree, path, "no readable game file in it", cause->str, error);
}

static bool check_encoding(const char *encoding, RetroarcError *error)
{
    g_autoptr(Charset) charset = charset_open(encoding, error);
    return charset != NULL;
}

Retroarc *tree_open(const char *path, const RetroarcOptions *options, const Format *const *formats,
                    RetroarcError *error)
{
    static const RetroarcOptions DEFAULTS = {.cache_bytes = RETROARC_DEFAULT_CACHE_BYTES};
    if (options == NULL)
        options = &DEFAULTS;
    Retroarc *tree = tree_new(path, options, formats);
    if (open_root(tree, path, options, error) &&
        (options->encoding == NULL || check_encoding(options->encoding, error)) &&
        (options->palette == NULL || palette_choose(tree, options, error)) &&
        find_a_game(tree, path, error))
        return tree;
    retroarc_close(tree);
    return NULL;
}
