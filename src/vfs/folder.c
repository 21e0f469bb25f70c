#include "vfs/folder.h"

#include "base/limits.h"
#include "vfs/tree.h"

enum { NAMES_BLOCK_SIZE = 256 };

bool folder_is_built(const RetroarcNode *folder)
{
    return atomic_load(&folder->folder->built);
}

Loans loans_new(const Retroarc *tree)
{
    return (Loans){.access = tree->chosen_access};
}

bool loans_are_public(const Loans *loans, const Retroarc *tree)
{
    return !tree->disk.audience.is_shared || access_is_open(loans->access);
}

Access node_access(const RetroarcNode *node)
{
    const Access own = origin_access(node->origin);
    return retroarc_is_folder(node) && folder_is_built(node) && node->folder->guard != nullptr
               ? *node->folder->guard
               : own;
}

void builder_note_failure(FolderBuilder *builder, const RetroarcError *failure)
{
    if (failure != nullptr && error_is_passing(failure))
        builder->passing_failure = error_keep(failure);
}

void builder_add_link(FolderBuilder *builder, char *name, RetroarcNode *file)
{
    const RetroarcEntry entry = {g_string_chunk_insert(builder->names, name), file};
    g_array_append_val(builder->entries, entry);
    g_free(name);
}

RetroarcNode *builder_add(FolderBuilder *builder, char *name, RetroarcNode *node)
{
    node->parent = builder->node;
    builder_add_link(builder, name, node);
    return node;
}

RetroarcNode *builder_add_folder(FolderBuilder *builder, char *name, FolderRecipe recipe)
{
    return builder_add(builder, name, node_new_folder(builder->origin, recipe));
}

RetroarcNode *builder_add_folder_if(FolderBuilder *builder, bool has_files, const char *name,
                                    FolderRecipe recipe)
{
    return has_files ? builder_add_folder(builder, g_strdup(name), recipe) : nullptr;
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const RetroarcEntry *)left)->name, ((const RetroarcEntry *)right)->name);
}

/* An archive's top folder guards the archive, so those inside it can guard other files. */
static const Access *guard_for(const FolderBuilder *builder)
{
    const Origin *origin = builder->node->origin;
    Access guard = builder->loans.access;
    if (origin->member != nullptr || loans_are_public(&builder->loans, origin->tree))
        return nullptr;
    guard.modified = origin->access.modified;
    return tree_keep(origin->tree, g_memdup2(&guard, sizeof guard), g_free);
}

static bool build(RetroarcNode *node, RetroarcError *error)
{
    Folder *folder = node->folder;
    const Origin *origin = node->origin;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(RetroarcEntry));
    g_autoptr(GStringChunk) names = g_string_chunk_new(NAMES_BLOCK_SIZE);
    FolderBuilder builder = {.loans = loans_new(origin->tree),
                             .subject = folder->recipe.subject,
                             .item = folder->recipe.item,
                             .error = error,
                             .node = node,
                             .origin = origin,
                             .entries = entries,
                             .names = names};
    bool filled = folder->recipe.fill(&builder) &&
                  (origin->source == nullptr || source_verify(origin->source, error));
    builder_note_failure(&builder, builder.loans.failure);
    if (builder.passing_failure != nullptr)
        filled = FAIL_WITH(error, builder.passing_failure);

    /* cp goes by inode number and most tools by name; numbering by name makes these one order. */
    g_array_sort(entries, compare_entries);
    g_autoptr(GPtrArray) children = g_ptr_array_new_full(entries->len, node_free);
    uint32_t subfolders = 0;
    for (size_t i = 0; i < entries->len; i++) {
        RetroarcNode *child = g_array_index(entries, RetroarcEntry, i).node;
        if (child->parent == node)
            g_ptr_array_add(children, child);
        subfolders += retroarc_is_folder(child);
    }
    if (!filled)
        return false;
    if (!tree_adopt(origin->tree, (RetroarcNode **)children->pdata, children->len))
        return FAIL(error, EFBIG, "%s: the tree is past the limit of %d files and folders",
                    origin->path, LIMIT_NODES);
    g_ptr_array_set_free_func(children, nullptr);
    folder->subfolders = subfolders;
    folder->guard = guard_for(&builder);
    folder->entries = g_steal_pointer(&entries);
    folder->names = g_steal_pointer(&names);
    atomic_store(&folder->built, true);
    return true;
}

bool retroarc_list(RetroarcNode *node, RetroarcListing *listing, RetroarcError *error)
{
    if (!retroarc_is_folder(node))
        return FAIL(error, ENOTDIR, "not a folder");
    Folder *folder = node->folder;
    if (!folder_is_built(node)) {
        pthread_mutex_lock(&folder->lock);
        bool built = folder_is_built(node) || build(node, error);
        pthread_mutex_unlock(&folder->lock);
        if (!built)
            return false;
    }
    *listing = (RetroarcListing){(const void *)folder->entries->data, folder->entries->len};
    return true;
}

const RetroarcEntry *retroarc_find(RetroarcListing listing, const char *name)
{
    if (listing.count == 0)
        return nullptr;
    return bsearch(&(RetroarcEntry){.name = name}, listing.entries, listing.count,
                   sizeof *listing.entries, compare_entries);
}
