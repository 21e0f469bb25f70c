#include "vfs/cache.h"

#include <malloc.h>
#include <pthread.h>

enum { MOST_PINNED = 8 };

typedef struct {
    GList link;
    RetroarcNode *node;
    Blob *file;         /* nullptr while a thread is making it */
    uint64_t delivered; /* how many bytes, which can come in any order */
} CacheSlot;

struct Cache {
    pthread_mutex_t lock;
    pthread_cond_t made;
    GHashTable *by_node;
    GQueue slots;  /* those that are made, the most recent first */
    size_t pinned; /* how many of them */
    size_t bytes;
    size_t bound;
};

Cache *cache_new(size_t bound)
{
    Cache *cache = g_new0(Cache, 1);
    pthread_mutex_init(&cache->lock, nullptr);
    pthread_cond_init(&cache->made, nullptr);
    cache->by_node = g_hash_table_new(nullptr, nullptr);
    cache->bound = bound;
    return cache;
}

static size_t weight(const CacheSlot *slot)
{
    return sizeof *slot + sizeof *slot->file + slot->file->size;
}

static bool is_pinned(const CacheSlot *slot)
{
    return slot->delivered > 0 && slot->delivered < slot->file->size;
}

static void drop(Cache *cache, CacheSlot *slot)
{
    cache->pinned -= is_pinned(slot);
    if (slot->file != nullptr) {
        g_queue_unlink(&cache->slots, &slot->link);
        cache->bytes -= weight(slot);
        blob_unref(slot->file);
    }
    g_hash_table_remove(cache->by_node, slot->node);
    g_free(slot);
}

void cache_free(Cache *cache)
{
    while (cache->slots.head != nullptr)
        drop(cache, cache->slots.head->data);
    g_hash_table_unref(cache->by_node);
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

/* The newest file stays until it is read, since it was probably made to learn its size. */
static void trim(Cache *cache, size_t bound)
{
    for (GList *link = cache->slots.tail; link != nullptr && cache->bytes > bound;) {
        CacheSlot *slot = link->data;
        link = link->prev;
        const bool is_awaited = link == nullptr && slot->delivered == 0;
        if (is_pinned(slot) ? cache->pinned > MOST_PINNED : !is_awaited)
            drop(cache, slot);
    }
}

/* Called with the lock, which it lets go meanwhile. */
static CacheSlot *fill_slot(Cache *cache, RetroarcNode *node,
                            Blob *(*make)(RetroarcNode *, RetroarcError *), RetroarcError *error)
{
    CacheSlot *slot = g_new(CacheSlot, 1);
    *slot = (CacheSlot){.link.data = slot, .node = node};
    g_hash_table_insert(cache->by_node, node, slot);
    if (node->size != SIZE_UNKNOWN && node->size > cache->bound) {
        trim(cache, 0); /* it would push them all out anyway */
        malloc_trim(0);
    }
    pthread_mutex_unlock(&cache->lock);
    Blob *file = make(node, error);
    pthread_mutex_lock(&cache->lock);
    pthread_cond_broadcast(&cache->made);
    if (file == nullptr) {
        drop(cache, slot);
        return nullptr;
    }
    slot->file = file;
    cache->bytes += weight(slot);
    g_queue_push_head_link(&cache->slots, &slot->link);
    return slot;
}

static Blob *use_slot(Cache *cache, CacheSlot *slot, CacheUse use)
{
    Blob *file = blob_ref(slot->file);
    cache->pinned -= is_pinned(slot);
    slot->delivered +=
        MIN(span_end(use.delivered), file->size) - MIN(use.delivered.offset, file->size);
    cache->pinned += is_pinned(slot);
    if ((slot->delivered >= file->size && use.drop_when_delivered) ||
        (use.drop_if_half_full && cache->bytes > cache->bound / 2)) {
        drop(cache, slot);
        return file;
    }
    g_queue_unlink(&cache->slots, &slot->link);
    g_queue_push_head_link(&cache->slots, &slot->link);
    trim(cache, cache->bound);
    return file;
}

Blob *cache_obtain(Cache *cache, RetroarcNode *node, CacheUse use,
                   Blob *(*make)(RetroarcNode *, RetroarcError *), RetroarcError *error)
{
    pthread_mutex_lock(&cache->lock);
    CacheSlot *slot = nullptr;
    while ((slot = g_hash_table_lookup(cache->by_node, node)) != nullptr && slot->file == nullptr)
        pthread_cond_wait(&cache->made, &cache->lock);
    if (slot == nullptr)
        slot = fill_slot(cache, node, make, error);
    Blob *file = slot != nullptr ? use_slot(cache, slot, use) : nullptr;
    pthread_mutex_unlock(&cache->lock);
    return file;
}

void cache_forget(Cache *cache, RetroarcNode *node)
{
    pthread_mutex_lock(&cache->lock);
    CacheSlot *slot = g_hash_table_lookup(cache->by_node, node);
    if (slot != nullptr && slot->file != nullptr)
        drop(cache, slot);
    pthread_mutex_unlock(&cache->lock);
}
