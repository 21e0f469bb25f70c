#include "vfs/cache.h"

#include <pthread.h>

/*
 * The kernel reads a file in pieces. This many half-read files may stay past the bound, or one that
 * is larger than the cache would be made again for every piece.
 */
enum { UNFINISHED_KEPT = 8 };

typedef struct CacheSlot {
    GList link;
    RetroarcNode *node;
    Blob *file; /* NULL while a thread is making it */
    bool finished;
} CacheSlot;

struct Cache {
    pthread_mutex_t lock;
    pthread_cond_t made;
    GQueue slots; /* the most recent first */
    size_t bytes;
    size_t bound;
};

Cache *cache_new(size_t bound)
{
    Cache *cache = g_new0(Cache, 1);
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->made, NULL);
    cache->bound = bound;
    return cache;
}

static size_t weight(const CacheSlot *slot)
{
    return sizeof *slot + sizeof *slot->file + slot->file->size;
}

static void drop(Cache *cache, CacheSlot *slot)
{
    if (slot->file != NULL) {
        g_queue_unlink(&cache->slots, &slot->link);
        cache->bytes -= weight(slot);
        blob_unref(slot->file);
    }
    slot->node->slot = NULL;
    g_free(slot);
}

void cache_free(Cache *cache)
{
    while (cache->slots.head != NULL)
        drop(cache, cache->slots.head->data);
    pthread_cond_destroy(&cache->made);
    pthread_mutex_destroy(&cache->lock);
    g_free(cache);
}

size_t cache_bytes(Cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    size_t bytes = cache->bytes;
    pthread_mutex_unlock(&cache->lock);
    return bytes;
}

static void trim(Cache *cache)
{
    size_t newer = cache->slots.length;
    for (GList *link = cache->slots.tail; link != NULL && cache->bytes > cache->bound;) {
        CacheSlot *slot = link->data;
        link = link->prev;
        if (--newer >= UNFINISHED_KEPT || slot->finished)
            drop(cache, slot);
    }
}

/* Called with the lock, which it lets go meanwhile. */
static bool fill_slot(Cache *cache, RetroarcNode *node,
                      Blob *(*make)(RetroarcNode *, RetroarcError *), RetroarcError *error)
{
    CacheSlot *slot = g_new(CacheSlot, 1);
    *slot = (CacheSlot){.link.data = slot, .node = node};
    node->slot = slot;
    pthread_mutex_unlock(&cache->lock);
    Blob *file = make(node, error);
    pthread_mutex_lock(&cache->lock);
    pthread_cond_broadcast(&cache->made);
    if (file == NULL) {
        drop(cache, slot);
        return false;
    }
    slot->file = file;
    cache->bytes += weight(slot);
    g_queue_push_head_link(&cache->slots, &slot->link);
    return true;
}

static Blob *use_slot(Cache *cache, CacheSlot *slot, CacheUse use)
{
    Blob *file = blob_ref(slot->file);
    if (use == CACHE_PASS) {
        drop(cache, slot);
        return file;
    }
    slot->finished = use == CACHE_FINISH;
    g_queue_unlink(&cache->slots, &slot->link);
    g_queue_push_head_link(&cache->slots, &slot->link);
    trim(cache);
    return file;
}

Blob *cache_obtain(Cache *cache, RetroarcNode *node, CacheUse use,
                   Blob *(*make)(RetroarcNode *, RetroarcError *), RetroarcError *error)
{
    pthread_mutex_lock(&cache->lock);
    while (node->slot != NULL && node->slot->file == NULL)
        pthread_cond_wait(&cache->made, &cache->lock);
    Blob *file = NULL;
    if (node->slot != NULL || fill_slot(cache, node, make, error))
        file = use_slot(cache, node->slot, use);
    pthread_mutex_unlock(&cache->lock);
    return file;
}
