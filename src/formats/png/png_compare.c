/* Whether two PNG files with different bytes are the same picture. */
#include "formats/png/png_reader.h"

#include "base/cursor.h"
#include "formats/png/png_chunks.h"

#include <libdeflate.h>

typedef struct {
    const uint8_t *type;
    const uint8_t *body; /* nullptr after the last chunk */
    size_t size;
} Chunk;

/* One of the two files. */
typedef struct {
    Cursor cursor;
    Blob *room; /* for a frame's scanlines */
} Side;

static bool has_type(const Chunk *chunk, const char type[4])
{
    return memcmp(chunk->type, type, 4) == 0;
}

static Chunk next_chunk(Cursor *cursor, bool only_animation)
{
    for (const uint8_t *head; (head = cursor_take(cursor, CHUNK_HEAD)) != nullptr;) {
        const Chunk chunk = {head + 4, cursor_take(cursor, big_u32(head)), big_u32(head)};
        cursor_take(cursor, CHUNK_OVERHEAD - CHUNK_HEAD);
        if (!only_animation || has_type(&chunk, "fcTL") || has_type(&chunk, "fdAT"))
            return chunk;
    }
    return (Chunk){};
}

/* Makes a chunk of pixels stand for its scanlines. False if it is not one whole stream. */
static bool inflate_pixels(Chunk *chunk, Blob *room)
{
    const size_t skipped = has_type(chunk, "fdAT") ? sizeof(uint32_t) : 0; /* its number */
    if (skipped == 0 && !has_type(chunk, "IDAT"))
        return true;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    const bool inflated =
        inflater != nullptr && chunk->size > skipped &&
        libdeflate_zlib_decompress(inflater, chunk->body + skipped, chunk->size - skipped,
                                   room->bytes, room->size, &chunk->size) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    chunk->body = room->bytes;
    return inflated;
}

static bool have_same_body(const Chunk *a, const Chunk *b)
{
    return a->size == b->size && memcmp(a->body, b->body, a->size) == 0;
}

static Side side_of(const Blob *file, Blob *room)
{
    Side side = {cursor_over(file->bytes, file->size, 0), room};
    cursor_take(&side.cursor, PNG_SIGNATURE_SIZE);
    return side;
}

static bool have_same_chunks(Side first, Side second, bool only_animation)
{
    for (;;) {
        Chunk a = next_chunk(&first.cursor, only_animation);
        Chunk b = next_chunk(&second.cursor, only_animation);
        if (a.body == nullptr || b.body == nullptr)
            return a.body == b.body;
        if (!has_type(&a, (const char *)b.type))
            return false;
        if (!have_same_body(&a, &b) && !(inflate_pixels(&a, first.room) &&
                                         inflate_pixels(&b, second.room) && have_same_body(&a, &b)))
            return false;
    }
}

bool png_files_differ_only_in_compression(const Blob *copy, const Blob *original,
                                          const Picture *picture)
{
    RetroarcError ignored; /* the slower test follows */
    g_autoptr(Blob) a = blob_new(picture_scanlines_size(picture), &ignored);
    g_autoptr(Blob) b = blob_new(picture_scanlines_size(picture), &ignored);
    return a != nullptr && b != nullptr &&
           have_same_chunks(side_of(copy, a), side_of(original, b), false);
}

bool png_files_look_alike(const Blob *first, const Blob *second)
{
    RetroarcError ignored;
    g_auto(Bitmap) a = {};
    g_auto(Bitmap) b = {};
    /* Once the first frames are compared, their pixels serve as room for the later ones. */
    return png_read_bitmap(first, &a, &ignored) && png_read_bitmap(second, &b, &ignored) &&
           a.width == b.width && a.height == b.height &&
           memcmp(a.pixels->bytes, b.pixels->bytes, a.pixels->size) == 0 &&
           have_same_chunks(side_of(first, a.pixels), side_of(second, b.pixels), true);
}
