/* A node's bytes and attributes. */
#include "base/parallel.h"
#include "export/png_file.h"
#include "vfs/folder.h"
#include "vfs/tree.h"

enum { RAW_PIECE = 256 << 10, LARGEST_UNKEPT = 1 << 20, BLOCK_SIZE = 4096, STAT_BLOCK_SIZE = 512 };

static Blob *make_picture(const RetroarcNode *node, RetroarcError *error)
{
    Retroarc *tree = node->origin->tree;
    atomic_fetch_add(&tree->pictures_decoded, 1);
    return png_file_encode(&node->picture, tree->compress, error);
}

static Blob *make_text(const RetroarcNode *node, RetroarcError *error)
{
    g_autoptr(GString) text = g_string_sized_new(BLOCK_SIZE);
    if (!node->text.write(text, node->text.subject, node->text.item, error))
        return NULL;
    return blob_from_text(g_steal_pointer(&text));
}

static Blob *make(RetroarcNode *node, RetroarcError *error)
{
    Source *source = node->origin->source;
    g_autoptr(Blob) file =
        node->type == NODE_PICTURE ? make_picture(node, error) : make_text(node, error);
    if (file == NULL || (source != NULL && !source_verify(source, error)))
        return NULL;
    uint64_t promised = SIZE_UNKNOWN;
    if (!atomic_compare_exchange_strong(&node->size, &promised, file->size) &&
        promised != file->size) {
        error_format(error, EIO, "%s: a file came out at another size than was promised",
                     source != NULL ? source->path : "game folder");
        return NULL;
    }
    return g_steal_pointer(&file);
}

static Blob *obtain(RetroarcNode *node, CacheUse use, RetroarcError *error)
{
    return cache_obtain(node->origin->tree->cache, node, use, make, error);
}

static Blob *load_raw(const RetroarcNode *node, uint64_t offset, size_t length,
                      RetroarcError *error)
{
    Source *source = node->origin->source;
    uint64_t start = MIN(offset, node->size);
    Span span = {node->raw.offset + start, MIN(length, node->size - start)};
    g_autoptr(Blob) piece = source_load(source, span, error);
    return source_verify(source, error) ? g_steal_pointer(&piece) : NULL;
}

/* A stored PNG is drawn again in less time than it takes to find fresh memory to keep it in. */
static CacheUse use_for_read(const RetroarcNode *file, uint64_t end)
{
    if (end < file->size)
        return CACHE_KEEP;
    const bool is_small_stored =
        file->type == NODE_PICTURE && !file->origin->tree->compress && file->size <= LARGEST_UNKEPT;
    return is_small_stored ? CACHE_PASS : CACHE_FINISH;
}

bool retroarc_read(RetroarcNode *file, uint64_t offset, size_t length, RetroarcSlice *slice,
                   RetroarcError *error)
{
    if (file->type == NODE_FOLDER)
        return FAIL(error, EISDIR, "not a file");
    const bool raw = file->type == NODE_RAW;
    Blob *owner = raw ? load_raw(file, offset, length, error)
                      : obtain(file, use_for_read(file, offset + length), error);
    if (owner == NULL)
        return false;
    size_t start = raw ? 0 : MIN(offset, owner->size);
    *slice = (RetroarcSlice){owner->bytes + start, MIN(length, owner->size - start), owner};
    return true;
}

void retroarc_release(RetroarcSlice *slice)
{
    blob_unref(slice->owner);
    *slice = (RetroarcSlice){0};
}

bool retroarc_stream(RetroarcNode *file, RetroarcSink *sink, void *context, RetroarcError *error)
{
    if (file->type == NODE_FOLDER)
        return FAIL(error, EISDIR, "not a file");
    for (uint64_t offset = 0; offset < file->size;) {
        g_autoptr(Blob) piece = file->type == NODE_RAW ? load_raw(file, offset, RAW_PIECE, error)
                                                       : obtain(file, CACHE_PASS, error);
        if (piece == NULL || !sink(piece->bytes, piece->size, context, error))
            return false;
        offset += piece->size;
    }
    return true;
}

RetroarcStatCost retroarc_stat_cost(const RetroarcNode *node)
{
    if (node->type == NODE_FOLDER)
        return folder_is_built(node) ? RETROARC_STAT_FREE : RETROARC_STAT_SLOW;
    if (node->size != SIZE_UNKNOWN)
        return RETROARC_STAT_FREE;
    return node->type == NODE_TEXT && !node->text.is_long ? RETROARC_STAT_CHEAP
                                                          : RETROARC_STAT_SLOW;
}

bool retroarc_stat(RetroarcNode *node, struct stat *attributes, RetroarcError *error)
{
    const bool is_folder = node->type == NODE_FOLDER;
    RetroarcListing listing;
    if (is_folder && !retroarc_list(node, &listing, error))
        return false;
    if (node->size == SIZE_UNKNOWN) {
        g_autoptr(Blob) file = obtain(node, CACHE_KEEP, error);
        if (file == NULL)
            return false;
    }
    const Access *access = &node->origin->access;
    *attributes = (struct stat){
        .st_ino = node->inode,
        .st_mode = is_folder ? S_IFDIR | (0755 & access->mask) : S_IFREG | (0644 & access->mask),
        .st_nlink = is_folder ? folder_links(node) : node->links,
        .st_uid = access->owner,
        .st_gid = access->group,
        .st_size = (off_t)node->size,
        .st_blksize = BLOCK_SIZE,
        .st_blocks = (blkcnt_t)((node->size + STAT_BLOCK_SIZE - 1) / STAT_BLOCK_SIZE),
        .st_atim = access->modified,
        .st_mtim = access->modified,
        .st_ctim = access->modified,
    };
    return true;
}

static void learn_size(size_t index, void *nodes)
{
    RetroarcError ignored;
    struct stat attributes;
    retroarc_stat(((RetroarcNode **)nodes)[index], &attributes, &ignored);
}

void retroarc_learn_sizes(RetroarcNode *const *nodes, size_t count)
{
    parallel_for(count, learn_size, (void *)nodes);
}
