/* A node's bytes and attributes. */
#include "base/parallel.h"
#include "vfs/folder.h"
#include "vfs/tree.h"

enum {
    PIECE_SIZE = 256 << 10,
    BLOCK_SIZE = 4096,
    STAT_BLOCK_SIZE = 512,
    USUAL_BUFFER_SIZE = 128 << 10,
};

/* Takes `bytes`, and returns them if what they were made from has not changed meanwhile. */
static Blob *if_unchanged(const RetroarcNode *node, Blob *bytes, RetroarcError *error)
{
    const Source *source = node->origin->source;
    if (bytes != nullptr && source != nullptr && !source_verify(source, error))
        g_clear_pointer(&bytes, blob_unref);
    return bytes;
}

static Blob *make(RetroarcNode *node, RetroarcError *error)
{
    g_autoptr(Blob) file = if_unchanged(node, node->recipe->make(node, error), error);
    if (file == nullptr)
        return nullptr;
    uint64_t promised = SIZE_UNKNOWN;
    if (!atomic_compare_exchange_strong(&node->size, &promised, file->size) &&
        promised != file->size) {
        error_format(error, EIO, "%s: a file came out at another size than was promised",
                     node->origin->path);
        return nullptr;
    }
    return g_steal_pointer(&file);
}

static Blob *obtain(RetroarcNode *node, CacheUse use, RetroarcError *error)
{
    return cache_obtain(node->origin->tree->cache, node, use, make, error);
}

static Blob *read_piece(const RetroarcNode *node, uint64_t offset, size_t length,
                        RetroarcError *error)
{
    const uint64_t start = MIN(offset, node->size);
    const Span span = {start, MIN(length, node->size - start)};
    return if_unchanged(node, node->recipe->read(node, span, error), error);
}

bool retroarc_is_made_in_pieces(const RetroarcNode *file)
{
    return file->recipe->read != nullptr;
}

bool retroarc_read(RetroarcNode *file, uint64_t offset, size_t length, RetroarcSlice *slice,
                   RetroarcError *error)
{
    if (retroarc_is_folder(file))
        return FAIL(error, EISDIR, "not a file");
    const bool is_piecewise = retroarc_is_made_in_pieces(file);
    const CacheUse use = {{offset, length},
                          .drop_when_delivered = file->recipe->is_dropped_after_reading};
    Blob *owner = is_piecewise ? read_piece(file, offset, length, error) : obtain(file, use, error);
    if (owner == nullptr)
        return false;
    size_t start = is_piecewise ? 0 : MIN(offset, owner->size);
    *slice = (RetroarcSlice){owner->bytes + start, MIN(length, owner->size - start), owner};
    return true;
}

void retroarc_release(RetroarcSlice *slice)
{
    blob_unref(slice->owner);
    *slice = (RetroarcSlice){};
}

/* The file stays cached until the sink has it, for anyone who reads it meanwhile. */
static bool stream_whole(RetroarcNode *file, RetroarcSink *sink, void *context,
                         RetroarcError *error)
{
    g_autoptr(Blob) whole = obtain(file, (CacheUse){}, error);
    const bool is_taken = whole != nullptr && sink(whole->bytes, whole->size, context, error);
    cache_forget(file->origin->tree->cache, file);
    return is_taken;
}

bool retroarc_stream(RetroarcNode *file, RetroarcSink *sink, void *context, RetroarcError *error)
{
    if (retroarc_is_folder(file))
        return FAIL(error, EISDIR, "not a file");
    if (!retroarc_is_made_in_pieces(file))
        return stream_whole(file, sink, context, error);
    for (uint64_t offset = 0; offset < file->size;) {
        g_autoptr(Blob) piece = read_piece(file, offset, PIECE_SIZE, error);
        if (piece == nullptr || !sink(piece->bytes, piece->size, context, error))
            return false;
        offset += piece->size;
    }
    return true;
}

RetroarcStatCost retroarc_stat_cost(const RetroarcNode *node)
{
    if (retroarc_is_folder(node))
        return folder_is_built(node) || node->folder->is_sealed ? RETROARC_STAT_FREE
                                                                : RETROARC_STAT_SLOW;
    if (node->size != SIZE_UNKNOWN)
        return RETROARC_STAT_FREE;
    return node->recipe->is_quick_to_size ? RETROARC_STAT_CHEAP : RETROARC_STAT_SLOW;
}

static bool learn_size(RetroarcNode *node, RetroarcError *error)
{
    if (node->recipe->measure == nullptr) {
        g_autoptr(Blob) file =
            obtain(node, (CacheUse){.drop_if_half_full = node->recipe->is_quick_to_size}, error);
        return file != nullptr;
    }
    uint64_t size = 0;
    if (!node->recipe->measure(node, &size, error) || !source_verify(node->origin->source, error))
        return false;
    node->size = size;
    return true;
}

/* Programs size their buffers by this, so a file past their usual buffer asks for a larger one. */
static blksize_t preferred_read_size(uint64_t file_size)
{
    return file_size > USUAL_BUFFER_SIZE ? PIECE_SIZE : BLOCK_SIZE;
}

bool retroarc_stat(RetroarcNode *node, struct stat *attributes, RetroarcError *error)
{
    const bool is_folder = retroarc_is_folder(node);
    origin_access(node->origin); /* settles it before anything is read under it */
    const bool counts_subfolders = is_folder && !node->folder->is_sealed;
    RetroarcListing listing;
    if (counts_subfolders && !retroarc_list(node, &listing, error))
        return false;
    if (node->size == SIZE_UNKNOWN && !learn_size(node, error))
        return false;
    const Access access = node_access(node);
    *attributes = (struct stat){
        .st_ino = node->inode,
        .st_mode = is_folder ? S_IFDIR | (0755 & access.mask) : S_IFREG | (0644 & access.mask),
        .st_nlink = counts_subfolders ? 2 + node->folder->subfolders : node->links,
        .st_uid = access.owner,
        .st_gid = access.group,
        .st_size = (off_t)node->size,
        .st_blksize = preferred_read_size(node->size),
        .st_blocks = (blkcnt_t)((node->size + STAT_BLOCK_SIZE - 1) / STAT_BLOCK_SIZE),
        .st_atim = access.modified,
        .st_mtim = access.modified,
        .st_ctim = access.modified,
    };
    return true;
}

static void stat_one(size_t index, void *nodes)
{
    RetroarcError ignored;
    struct stat attributes;
    retroarc_stat(((RetroarcNode **)nodes)[index], &attributes, &ignored);
}

void retroarc_learn_sizes(RetroarcNode *const *nodes, size_t count)
{
    parallel_for(count, stat_one, (void *)nodes);
}
