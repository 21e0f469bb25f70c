#include "vfs/node.h"

RetroarcNode *node_new_file(const Origin *origin, const Recipe *recipe, uint64_t size)
{
    RetroarcNode *node = g_new0(RetroarcNode, 1);
    node->recipe = recipe;
    node->links = 1;
    node->origin = origin;
    atomic_init(&node->size, size);
    return node;
}

RetroarcNode *node_new_folder(const Origin *origin, FolderRecipe recipe)
{
    RetroarcNode *node = node_new_file(origin, nullptr, 0);
    node->folder = g_new(Folder, 1);
    *node->folder = (Folder){recipe, .lock = PTHREAD_MUTEX_INITIALIZER};
    return node;
}

void node_free(void *node)
{
    Folder *folder = retroarc_is_folder(node) ? ((RetroarcNode *)node)->folder : nullptr;
    if (folder != nullptr && folder->entries != nullptr) {
        g_array_unref(folder->entries);
        g_string_chunk_free(folder->names);
    }
    g_free(folder);
    g_free(node);
}

uint64_t retroarc_inode(const RetroarcNode *node)
{
    return node->inode;
}

bool retroarc_is_folder(const RetroarcNode *node)
{
    return node->recipe == nullptr;
}

RetroarcNode *retroarc_parent(const RetroarcNode *node)
{
    return node->parent;
}
