#include "vfs/folder.h"

#include "base/limits.h"
#include "export/png_file.h"
#include "vfs/tree.h"

typedef struct Folder {
    FolderRecipe recipe;
    pthread_mutex_t lock; /* held while it is being built */
    atomic_bool built;
    GArray *entries; /* RetroarcEntry */
    uint32_t subfolders;
} Folder;

static RetroarcNode *node_new(NodeType type, const Origin *origin, uint64_t size)
{
    RetroarcNode *node = g_new0(RetroarcNode, 1);
    node->type = type;
    node->links = 1;
    node->origin = origin;
    atomic_init(&node->size, size);
    return node;
}

static RetroarcNode *folder_new(const Origin *origin, FolderRecipe recipe)
{
    RetroarcNode *node = node_new(NODE_FOLDER, origin, 0);
    node->folder = g_new0(Folder, 1);
    node->folder->recipe = recipe;
    pthread_mutex_init(&node->folder->lock, NULL);
    return node;
}

void node_free(void *pointer)
{
    RetroarcNode *node = pointer;
    if (node->type == NODE_FOLDER) {
        if (node->folder->entries != NULL)
            g_array_unref(node->folder->entries);
        pthread_mutex_destroy(&node->folder->lock);
        g_free(node->folder);
    }
    g_free(node);
}

static void number_node(Retroarc *tree, RetroarcNode *node)
{
    node->inode = RETROARC_ROOT_INODE + tree->nodes->len;
    g_ptr_array_add(tree->nodes, node);
}

RetroarcNode *folder_new_root(const Origin *origin, FolderRecipe recipe)
{
    RetroarcNode *root = folder_new(origin, recipe);
    root->parent = root;
    number_node(origin->tree, root);
    return root;
}

bool folder_is_built(const RetroarcNode *folder)
{
    return atomic_load(&folder->folder->built);
}

uint32_t folder_links(const RetroarcNode *folder)
{
    return 2 + folder->folder->subfolders;
}

void builder_add_link(FolderBuilder *builder, char *name, RetroarcNode *file)
{
    RetroarcEntry entry = {name, file};
    g_array_append_val(builder->entries, entry);
}

static RetroarcNode *add_child(FolderBuilder *builder, char *name, RetroarcNode *node)
{
    node->parent = builder->node;
    builder_add_link(builder, name, node);
    return node;
}

RetroarcNode *builder_add_folder(FolderBuilder *builder, char *name, FolderRecipe recipe)
{
    return add_child(builder, name, folder_new(builder->origin, recipe));
}

RetroarcNode *builder_add_folder_if(FolderBuilder *builder, bool has_files, const char *name,
                                    FolderRecipe recipe)
{
    return has_files ? builder_add_folder(builder, g_strdup(name), recipe) : NULL;
}

static bool write_failure(G_GNUC_UNUSED GString *out, const void *message,
                          G_GNUC_UNUSED uint32_t item, RetroarcError *error)
{
    return FAIL(error, EIO, "%s", (const char *)message);
}

RetroarcNode *builder_add_failure(FolderBuilder *builder, char *name, const char *message)
{
    RetroarcNode *node = node_new(NODE_TEXT, builder->origin, SIZE_UNKNOWN);
    node->text = (TextRecipe){write_failure, g_intern_string(message), .is_long = true};
    return add_child(builder, name, node);
}

RetroarcNode *builder_add_picture(FolderBuilder *builder, char *name, Picture picture)
{
    if (picture.failure != NULL)
        return builder_add_failure(builder, name, picture.failure);
    uint64_t size = builder->origin->tree->compress ? SIZE_UNKNOWN : png_file_stored_size(&picture);
    RetroarcNode *node = node_new(NODE_PICTURE, builder->origin, size);
    node->picture = picture;
    return add_child(builder, name, node);
}

void builder_add_raw(FolderBuilder *builder, char *name, Span span, bool is_sound)
{
    RetroarcNode *node = node_new(NODE_RAW, builder->origin, span.size);
    node->raw = (RawRecipe){span.offset, is_sound};
    add_child(builder, name, node);
}

void builder_add_text(FolderBuilder *builder, char *name, TextRecipe recipe)
{
    RetroarcNode *node = node_new(NODE_TEXT, builder->origin, SIZE_UNKNOWN);
    node->text = recipe;
    add_child(builder, name, node);
}

static void clear_entry(void *entry)
{
    g_free((char *)((RetroarcEntry *)entry)->name);
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const RetroarcEntry *)left)->name, ((const RetroarcEntry *)right)->name);
}

/* cp goes by inode number and most tools by name; numbering in name order makes these one order. */
static bool number_children(const FolderBuilder *builder, RetroarcError *error)
{
    Retroarc *tree = builder->origin->tree;
    g_array_sort(builder->entries, compare_entries);
    pthread_mutex_lock(&tree->nodes_lock);
    bool fits = tree->nodes->len + builder->entries->len <= LIMIT_NODES;
    for (size_t i = 0; fits && i < builder->entries->len; i++) {
        RetroarcNode *child = g_array_index(builder->entries, RetroarcEntry, i).node;
        if (child->parent == builder->node)
            number_node(tree, child);
        builder->node->folder->subfolders += child->type == NODE_FOLDER;
    }
    pthread_mutex_unlock(&tree->nodes_lock);
    const Source *source = builder->origin->source;
    return fits || FAIL(error, EFBIG, "%s: the tree is past the limit of %d files and folders",
                        source != NULL ? source->path : "game folder", LIMIT_NODES);
}

static void discard(const FolderBuilder *builder)
{
    for (size_t i = 0; i < builder->entries->len; i++) {
        RetroarcNode *child = g_array_index(builder->entries, RetroarcEntry, i).node;
        if (child->parent == builder->node)
            node_free(child);
    }
    g_array_unref(builder->entries);
}

static bool build(RetroarcNode *node, RetroarcError *error)
{
    Folder *folder = node->folder;
    FolderBuilder builder = {node, node->origin, g_array_new(FALSE, FALSE, sizeof(RetroarcEntry))};
    g_array_set_clear_func(builder.entries, clear_entry);
    if (!folder->recipe.fill(&builder, folder->recipe.subject, folder->recipe.item, error) ||
        (builder.origin->source != NULL && !source_verify(builder.origin->source, error)) ||
        !number_children(&builder, error)) {
        discard(&builder);
        return false;
    }
    folder->entries = builder.entries;
    atomic_store(&folder->built, true);
    return true;
}

bool retroarc_list(RetroarcNode *node, RetroarcListing *listing, RetroarcError *error)
{
    if (node->type != NODE_FOLDER)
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
        return NULL;
    return bsearch(&(RetroarcEntry){.name = name}, listing.entries, listing.count,
                   sizeof *listing.entries, compare_entries);
}
