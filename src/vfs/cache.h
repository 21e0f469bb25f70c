/*
 * Files that have been made, and that a reader may still want. Past the bound, the least recently
 * used go first. The kernel reads a file in pieces, so one that is half read is pinned: it stays
 * whatever the bound, or it would be made again for every piece.
 */
#ifndef VFS_CACHE_H
#define VFS_CACHE_H

#include "vfs/node.h"

typedef struct Cache Cache;

typedef struct {
    Span delivered; /* the part that goes to a reader now; may be empty */
    bool drop_when_delivered;
    bool drop_if_half_full; /* for a file that may never be read, and is quick to make again */
} CacheUse;

Cache *cache_new(size_t bound);
void cache_free(Cache *cache);
size_t cache_bytes(Cache *cache);
/* The cached file, or else what `make` gives. Threads that want the same file share one `make`. */
Blob *cache_obtain(Cache *cache, RetroarcNode *node, CacheUse use,
                   Blob *(*make)(RetroarcNode *node, RetroarcError *error), RetroarcError *error);
void cache_forget(Cache *cache, RetroarcNode *node);

#endif
