/* Opening and closing a tree, and what it knows as a whole. */
#include "vfs/tree.h"

#include "base/charset.h"
#include "io/entrance.h"
#include "vfs/archive.h"
#include "vfs/game_folder.h"
#include "vfs/palette_source.h"

#include <fcntl.h>
#include <unistd.h>

static bool find_single_archive(Retroarc *tree, const char *path, const RetroarcOptions *options,
                                RetroarcError *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    tree->folder = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (tree->folder < 0)
        return FAIL_ERRNO(error, path);
    Source *source = source_open(tree->folder, name, path, error);
    if (source == NULL)
        return false;
    tree->device = source->status.st_dev;
    Archive *archive =
        archive_probe(tree, source, entrance_access(path, &source->status, options), error);
    if (archive == NULL)
        return false;
    g_ptr_array_add(tree->archives, archive);
    folder_new_root(&archive->top, archive_top_folder(archive));
    return true;
}

/* Everything later goes through tree->folder, so a mount may cover the path, or the path may move.
 */
static bool find_archives(Retroarc *tree, const char *path, const RetroarcOptions *options,
                          RetroarcError *error)
{
    tree->folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (tree->folder < 0)
        return errno == ENOTDIR ? find_single_archive(tree, path, options, error)
                                : FAIL_ERRNO(error, path);
    struct stat status;
    if (fstat(tree->folder, &status) != 0)
        return FAIL_ERRNO(error, path);
    tree->device = status.st_dev;
    tree->game_folder =
        game_folder_open(tree, path, entrance_access(path, &status, options).whole, error);
    return tree->game_folder != NULL;
}

static bool check_encoding(const char *encoding, RetroarcError *error)
{
    g_autoptr(Charset) charset = charset_open(encoding, error);
    return charset != NULL;
}

Retroarc *retroarc_open(const char *path, const RetroarcOptions *options, RetroarcError *error)
{
    static const RetroarcOptions DEFAULTS = {.cache_bytes = RETROARC_DEFAULT_CACHE_BYTES};
    if (options == NULL)
        options = &DEFAULTS;
    Retroarc *tree = g_new0(Retroarc, 1);
    tree->shared = options->audience != RETROARC_FOR_CALLER;
    tree->chosen_access.mask = ACCESSPERMS;
    struct stat covered;
    if (options->mount_point != NULL && stat(options->mount_point, &covered) == 0)
        tree->mount = (OwnMount){covered.st_dev, covered.st_ino, 0};
    tree->compress = options->compress;
    tree->encoding = g_strdup(options->encoding);
    tree->archives = g_ptr_array_new_with_free_func(archive_free);
    tree->nodes = g_ptr_array_new_with_free_func(node_free);
    tree->cache = cache_new(options->cache_bytes);
    pthread_mutex_init(&tree->nodes_lock, NULL);
    if (find_archives(tree, path, options, error) &&
        (options->encoding == NULL || check_encoding(options->encoding, error)) &&
        (options->palette == NULL || palette_choose(tree, options, error)) &&
        (tree->game_folder != NULL || archive_load(tree->archives->pdata[0], error)))
        return tree;
    retroarc_close(tree);
    return NULL;
}

void retroarc_set_mount_device(Retroarc *tree, dev_t device)
{
    tree->mount.device = device;
}

void retroarc_close(Retroarc *tree)
{
    if (tree == NULL)
        return;
    cache_free(tree->cache);
    g_ptr_array_unref(tree->nodes);
    g_ptr_array_unref(tree->archives);
    game_folder_free(tree->game_folder);
    if (tree->folder >= 0)
        close(tree->folder);
    pthread_mutex_destroy(&tree->nodes_lock);
    g_free(tree->chosen_origin);
    g_free(tree->encoding);
    g_free(tree);
}

RetroarcNode *retroarc_node(Retroarc *tree, uint64_t inode)
{
    uint64_t index = inode - RETROARC_ROOT_INODE;
    pthread_mutex_lock(&tree->nodes_lock);
    RetroarcNode *node = index < tree->nodes->len ? tree->nodes->pdata[index] : NULL;
    pthread_mutex_unlock(&tree->nodes_lock);
    return node;
}

uint64_t retroarc_inode(const RetroarcNode *node)
{
    return node->inode;
}

bool retroarc_is_folder(const RetroarcNode *node)
{
    return node->type == NODE_FOLDER;
}

RetroarcNode *retroarc_parent(const RetroarcNode *node)
{
    return node->parent;
}

static void visit_list(const char *path, const Problems *problems, RetroarcProblemVisitor *visit,
                       void *context)
{
    for (size_t i = 0; i < problems->len; i++) {
        const Problem *problem = problems_at(problems, i);
        visit(&(RetroarcProblem){problem->kind, path, problem->entry, problem->offset,
                                 problem->message},
              context);
    }
}

static void visit_archive(Archive *archive, RetroarcProblemScope scope,
                          RetroarcProblemVisitor *visit, void *context)
{
    const char *path = archive->inside.source->path;
    RetroarcError error;
    if (!archive_load(archive, &error)) {
        const RetroarcProblemKind kind =
            error.code == EFBIG ? RETROARC_DAMAGE : RETROARC_READ_FAILURE;
        visit(&(RetroarcProblem){kind, path, "(file)", 0, error.message}, context);
        return;
    }
    g_autoptr(Problems) problems =
        scope == RETROARC_PROBLEMS_ALL ? archive_inspect(archive) : g_array_ref(archive->problems);
    visit_list(path, problems, visit, context);
}

void retroarc_visit_problems(Retroarc *tree, RetroarcProblemScope scope,
                             RetroarcProblemVisitor *visit, void *context)
{
    if (tree->game_folder != NULL)
        visit_list(tree->game_folder->path, tree->game_folder->problems, visit, context);
    if (tree->game_folder == NULL || scope == RETROARC_PROBLEMS_ALL)
        for (size_t i = 0; i < tree->archives->len; i++)
            visit_archive(tree->archives->pdata[i], scope, visit, context);
}

RetroarcUsage retroarc_usage(Retroarc *tree)
{
    RetroarcUsage usage = {.pictures_decoded = atomic_load(&tree->pictures_decoded),
                           .cached_bytes = cache_bytes(tree->cache)};
    for (size_t i = 0; i < tree->archives->len; i++)
        usage.archive_bytes += ((const Archive *)tree->archives->pdata[i])->inside.source->size;
    pthread_mutex_lock(&tree->nodes_lock);
    usage.nodes = tree->nodes->len;
    pthread_mutex_unlock(&tree->nodes_lock);
    return usage;
}
