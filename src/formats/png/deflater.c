#include "formats/png/deflater.h"

#include <libdeflate.h>
#include <pthread.h>
#include <string.h>

enum { COMPRESSION_LEVEL = 6, BLOCK_OVERHEAD = 5 };

static pthread_key_t key;

static void free_compressor(void *compressor)
{
    libdeflate_free_compressor(compressor);
}

static void make_key(void)
{
    pthread_key_create(&key, free_compressor);
}

/* Each thread keeps its own, since setting one up takes longer than compressing a small frame. */
static struct libdeflate_compressor *own_compressor(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    if (pthread_getspecific(key) == nullptr)
        pthread_setspecific(key, libdeflate_alloc_compressor(COMPRESSION_LEVEL));
    return pthread_getspecific(key);
}

uint8_t *deflater_write_header(uint8_t *out)
{
    return mempcpy(out, (const uint8_t[]){0x78, 0x01}, DEFLATER_HEADER_SIZE);
}

uint32_t deflater_stored_length_bits(size_t size)
{
    return (uint32_t)(size | ~size << 16); /* then its inverse, as a check */
}

static size_t stored_size(size_t size)
{
    return (size + DEFLATER_LONGEST_STORED - 1) / DEFLATER_LONGEST_STORED * BLOCK_OVERHEAD + size;
}

/* libdeflate can store too, but not in place, or in blocks of a promised size. */
static uint8_t *store(uint8_t *out, const Blob *bytes)
{
    for (size_t at = 0; at < bytes->size; at += DEFLATER_LONGEST_STORED) {
        const size_t size = MIN(bytes->size - at, DEFLATER_LONGEST_STORED);
        const uint32_t length = GUINT32_TO_LE(deflater_stored_length_bits(size));
        *out++ = at + size == bytes->size;
        out = mempcpy(out, &length, sizeof length);
        memmove(out, bytes->bytes + at, size);
        out += size;
    }
    return out;
}

uint32_t deflater_checksum(uint32_t so_far, const Blob *bytes)
{
    return libdeflate_adler32(so_far, bytes->bytes, bytes->size);
}

uint8_t *deflater_write_checksum(uint8_t *out, uint32_t checksum)
{
    return mempcpy(out, &(uint32_t){GUINT32_TO_BE(checksum)}, DEFLATER_CHECKSUM_SIZE);
}

size_t deflater_bound(size_t size, bool compress)
{
    return compress ? libdeflate_zlib_compress_bound(nullptr, size)
                    : DEFLATER_HEADER_SIZE + stored_size(size) + DEFLATER_CHECKSUM_SIZE;
}

uint8_t *deflater_write(uint8_t *out, const Blob *bytes, bool compress)
{
    if (!compress) {
        const uint32_t checksum = deflater_checksum(DEFLATER_FIRST_CHECKSUM, bytes);
        return deflater_write_checksum(store(deflater_write_header(out), bytes), checksum);
    }
    if (own_compressor() == nullptr)
        return nullptr;
    return out + libdeflate_zlib_compress(own_compressor(), bytes->bytes, bytes->size, out,
                                          deflater_bound(bytes->size, true));
}
