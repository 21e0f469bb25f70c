#include "export/deflater.h"

#include <libdeflate.h>
#include <pthread.h>
#include <string.h>

enum { COMPRESSION_LEVEL = 6, ZLIB_OVERHEAD = 6, BLOCK_OVERHEAD = 5, BLOCK_SIZE = 65535 };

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
    if (pthread_getspecific(key) == NULL)
        pthread_setspecific(key, libdeflate_alloc_compressor(COMPRESSION_LEVEL));
    return pthread_getspecific(key);
}

size_t deflater_bound(size_t size, bool compress)
{
    return compress ? libdeflate_zlib_compress_bound(NULL, size)
                    : ZLIB_OVERHEAD + (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_OVERHEAD + size;
}

/* libdeflate can store too, but not in place, and it does not promise its blocks' size. */
static void store(const Blob *bytes, uint8_t *out)
{
    const uint32_t checksum = GUINT32_TO_BE(libdeflate_adler32(1, bytes->bytes, bytes->size));
    out = mempcpy(out, (const uint8_t[]){0x78, 0x01}, 2);
    for (size_t at = 0; at < bytes->size; at += BLOCK_SIZE) {
        const size_t size = MIN(bytes->size - at, BLOCK_SIZE);
        const uint32_t size_and_inverse = GUINT32_TO_LE((uint32_t)(size | ~size << 16));
        *out++ = at + size == bytes->size;
        out = mempcpy(out, &size_and_inverse, sizeof size_and_inverse);
        memmove(out, bytes->bytes + at, size);
        out += size;
    }
    memcpy(out, &checksum, sizeof checksum);
}

size_t deflater_write(const Blob *bytes, bool compress, uint8_t *out)
{
    const size_t bound = deflater_bound(bytes->size, compress);
    if (compress)
        return own_compressor() != NULL ? libdeflate_zlib_compress(own_compressor(), bytes->bytes,
                                                                   bytes->size, out, bound)
                                        : 0;
    store(bytes, out);
    return bound;
}
