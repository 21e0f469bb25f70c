#include "export/deflater.h"

#include <pthread.h>

enum { COMPRESSION_LEVEL = 6 };

static pthread_key_t keys[2];

static void free_compressor(void *compressor)
{
    libdeflate_free_compressor(compressor);
}

static void make_keys(void)
{
    pthread_key_create(&keys[false], free_compressor);
    pthread_key_create(&keys[true], free_compressor);
}

struct libdeflate_compressor *deflater_for_thread(bool compress)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_keys);
    if (pthread_getspecific(keys[compress]) == NULL)
        pthread_setspecific(keys[compress],
                            libdeflate_alloc_compressor(compress ? COMPRESSION_LEVEL : 0));
    return pthread_getspecific(keys[compress]);
}
