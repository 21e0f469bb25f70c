/* Finished files, the least recently used going first. */
#ifndef VFS_CACHE_H
#define VFS_CACHE_H

#include "vfs/node.h"

typedef struct Cache Cache;

typedef enum {
    CACHE_PASS,   /* this is the last use that is worth the memory */
    CACHE_KEEP,   /* more reads are likely */
    CACHE_FINISH, /* this read reaches the end of the file */
} CacheUse;

Cache *cache_new(size_t bound);
void cache_free(Cache *cache);
size_t cache_bytes(Cache *cache);

/* The cached file, or else what `make` gives. Threads that want the same file share one `make`. */
Blob *cache_obtain(Cache *cache, RetroarcNode *node, CacheUse use,
                   Blob *(*make)(RetroarcNode *node, RetroarcError *error), RetroarcError *error);

#endif
