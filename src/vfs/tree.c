#include "vfs/tree.h"

#include "base/limits.h"

typedef struct {
    void *thing;
    GDestroyNotify free_thing;
} Belonging;

Retroarc *tree_new(const char *path, const RetroarcOptions *options,
                   const struct Format *const *formats)
{
    Retroarc *tree = g_new(Retroarc, 1);
    *tree = (Retroarc){.formats = formats,
                       .compress = options->compress,
                       .encoding = g_strdup(options->encoding),
                       .chosen_access.mask = ACCESSPERMS,
                       .cache = cache_new(options->cache_bytes),
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .nodes = g_ptr_array_new_with_free_func(node_free),
                       .belongings = g_array_new(FALSE, FALSE, sizeof(Belonging))};
    disk_init(&tree->disk, path, options);
    tree->store = tree_keep(tree, store_new((uint64_t)LIMIT_STORE_GIBIBYTES << 30), store_free);
    return tree;
}

void retroarc_set_mount_device(Retroarc *tree, dev_t device)
{
    tree->disk.audience.mount.device = device;
}

void retroarc_close(Retroarc *tree)
{
    if (tree == nullptr)
        return;
    cache_free(tree->cache);
    g_ptr_array_unref(tree->nodes);
    for (size_t i = tree->belongings->len; i-- > 0;) {
        const Belonging *belonging = &g_array_index(tree->belongings, Belonging, i);
        belonging->free_thing(belonging->thing);
    }
    g_array_unref(tree->belongings);
    audience_clear(&tree->disk.audience);
    g_free(tree->encoding);
    g_free(tree);
}

void *tree_keep(Retroarc *tree, void *thing, GDestroyNotify free_thing)
{
    const Belonging belonging = {thing, free_thing};
    pthread_mutex_lock(&tree->lock);
    if (thing != nullptr)
        g_array_append_val(tree->belongings, belonging);
    pthread_mutex_unlock(&tree->lock);
    return thing;
}

Origin *tree_origin(Origin origin)
{
    return tree_keep(origin.tree, g_memdup2(&origin, sizeof origin), g_free);
}

Member *tree_member(Retroarc *tree, Member member)
{
    return tree_keep(tree, g_memdup2(&member, sizeof member), g_free);
}

bool tree_adopt(Retroarc *tree, RetroarcNode *const *nodes, size_t count)
{
    pthread_mutex_lock(&tree->lock);
    const bool fits = tree->nodes->len + count <= LIMIT_NODES;
    for (size_t i = 0; fits && i < count; i++) {
        nodes[i]->inode = RETROARC_ROOT_INODE + tree->nodes->len;
        g_ptr_array_add(tree->nodes, nodes[i]);
    }
    pthread_mutex_unlock(&tree->lock);
    return fits;
}

RetroarcNode *retroarc_node(Retroarc *tree, uint64_t inode)
{
    const uint64_t index = inode - RETROARC_ROOT_INODE;
    pthread_mutex_lock(&tree->lock);
    RetroarcNode *node = index < tree->nodes->len ? tree->nodes->pdata[index] : nullptr;
    pthread_mutex_unlock(&tree->lock);
    return node;
}

RetroarcUsage retroarc_usage(Retroarc *tree)
{
    RetroarcUsage usage = {.archive_bytes = tree->archive_bytes,
                           .pictures_decoded = tree->pictures_decoded,
                           .files_compared = tree->files_compared,
                           .cached_bytes = cache_bytes(tree->cache)};
    pthread_mutex_lock(&tree->lock);
    usage.nodes = tree->nodes->len;
    pthread_mutex_unlock(&tree->lock);
    return usage;
}
