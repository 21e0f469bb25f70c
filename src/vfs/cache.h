/* Finished files, the least recently used going first. */
#ifndef VFS_CACHE_H
#define VFS_CACHE_H

#include "vfs/node.h"

typedef struct Cache Cache;

/* What a file is wanted for. */
typedef struct {
    Span delivered;   /* the part that goes to a reader now; empty if only its size is wanted */
    bool is_optional; /* so it is kept only if there is plenty of room */
    bool outlasts_reading; /* it is kept even when all of it has been delivered */
} CacheUse;

Cache *cache_new(size_t bound);
void cache_free(Cache *cache);
size_t cache_bytes(Cache *cache);

/* The cached file, or else what `make` gives. Threads that want the same file share one `make`. */
Blob *cache_obtain(Cache *cache, RetroarcNode *node, CacheUse use,
                   Blob *(*make)(RetroarcNode *node, RetroarcError *error), RetroarcError *error);

#endif
