#include "vfs/cache.h"

#include <malloc.h>
#include <pthread.h>

/*
 * The kernel reads a file in pieces. This many half-read files may stay past the bound, or one that
 * is larger than the cache would be made again for every piece. So may this many that wait for
 * their first read.
 */
enum { UNFINISHED_KEPT = 8 };
/* Once the cache has shrunk by this much, the freed memory is given back to the system. */
enum { WORTH_GIVING_BACK = 2 << 20 };
enum { PAGE_BYTES = 4096 };

typedef struct {
    GList link;
    RetroarcNode *node;
    Blob *file;         /* NULL while a thread is making it */
    bool *is_delivered; /* by page, since pieces come in any order; NULL until the first */
    size_t pages_left;
} CacheSlot;

struct Cache {
    pthread_mutex_t lock;
    pthread_cond_t made;
    GHashTable *by_node;
    GQueue slots;     /* those that are made, the most recent first */
    size_t half_read; /* how many of them */
    size_t bytes;
    size_t most_bytes; /* that it has held since memory was last given back */
    size_t bound;
};

Cache *cache_new(size_t bound)
{
    Cache *cache = g_new0(Cache, 1);
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->made, NULL);
    cache->by_node = g_hash_table_new(NULL, NULL);
    cache->bound = bound;
    return cache;
}

static size_t weight(const CacheSlot *slot)
{
    return sizeof *slot + sizeof *slot->file + slot->file->size;
}

static bool is_half_read(const CacheSlot *slot)
{
    return slot->is_delivered != NULL && slot->pages_left > 0;
}

static void drop(Cache *cache, CacheSlot *slot)
{
    cache->half_read -= is_half_read(slot);
    if (slot->file != NULL) {
        g_queue_unlink(&cache->slots, &slot->link);
        cache->bytes -= weight(slot);
        blob_unref(slot->file);
    }
    g_hash_table_remove(cache->by_node, slot->node);
    g_free(slot->is_delivered);
    g_free(slot);
}

void cache_free(Cache *cache)
{
    while (cache->slots.head != NULL)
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

static void trim(Cache *cache)
{
    size_t newer = cache->slots.length; /* how many were used after the one that is looked at */
    for (GList *link = cache->slots.tail; link != NULL && cache->bytes > cache->bound;) {
        CacheSlot *slot = link->data;
        link = link->prev;
        newer--;
        if (is_half_read(slot) ? cache->half_read > UNFINISHED_KEPT
                               : newer >= UNFINISHED_KEPT || slot->pages_left == 0)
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
    pthread_mutex_unlock(&cache->lock);
    Blob *file = make(node, error);
    pthread_mutex_lock(&cache->lock);
    pthread_cond_broadcast(&cache->made);
    if (file == NULL) {
        drop(cache, slot);
        return NULL;
    }
    slot->file = file;
    slot->pages_left = (file->size + PAGE_BYTES - 1) / PAGE_BYTES;
    cache->bytes += weight(slot);
    g_queue_push_head_link(&cache->slots, &slot->link);
    return slot;
}

static void note_delivery(CacheSlot *slot, Span span)
{
    const uint64_t end = MIN(span_end(span), slot->file->size);
    if (span.offset >= end)
        return;
    if (slot->is_delivered == NULL)
        slot->is_delivered = g_new0(bool, slot->pages_left);
    /* A page counts once its last byte has gone, since a reader may take less than a page. */
    const uint64_t end_page = (end == slot->file->size ? end + PAGE_BYTES - 1 : end) / PAGE_BYTES;
    for (uint64_t page = span.offset / PAGE_BYTES; page < end_page; page++) {
        slot->pages_left -= !slot->is_delivered[page];
        slot->is_delivered[page] = true;
    }
}

static Blob *use_slot(Cache *cache, CacheSlot *slot, CacheUse use)
{
    Blob *file = blob_ref(slot->file);
    cache->half_read -= is_half_read(slot);
    note_delivery(slot, use.delivered);
    cache->half_read += is_half_read(slot);
    if ((slot->pages_left == 0 && use.drop_when_delivered) ||
        (use.drop_if_half_full && cache->bytes > cache->bound / 2)) {
        drop(cache, slot);
        return file;
    }
    g_queue_unlink(&cache->slots, &slot->link);
    g_queue_push_head_link(&cache->slots, &slot->link);
    trim(cache);
    return file;
}

/* malloc would keep the pages of small files for good, and apart for each thread. */
static void unlock_and_give_back(Cache *cache)
{
    const bool has_shrunk = cache->bytes + WORTH_GIVING_BACK < cache->most_bytes;
    cache->most_bytes = has_shrunk ? cache->bytes : MAX(cache->most_bytes, cache->bytes);
    pthread_mutex_unlock(&cache->lock);
    if (has_shrunk)
        malloc_trim(0);
}

Blob *cache_obtain(Cache *cache, RetroarcNode *node, CacheUse use,
                   Blob *(*make)(RetroarcNode *, RetroarcError *), RetroarcError *error)
{
    pthread_mutex_lock(&cache->lock);
    CacheSlot *slot = NULL;
    while ((slot = g_hash_table_lookup(cache->by_node, node)) != NULL && slot->file == NULL)
        pthread_cond_wait(&cache->made, &cache->lock);
    if (slot == NULL)
        slot = fill_slot(cache, node, make, error);
    Blob *file = slot != NULL ? use_slot(cache, slot, use) : NULL;
    unlock_and_give_back(cache);
    return file;
}

void cache_forget(Cache *cache, RetroarcNode *node)
{
    pthread_mutex_lock(&cache->lock);
    CacheSlot *slot = g_hash_table_lookup(cache->by_node, node);
    if (slot != NULL && slot->file != NULL)
        drop(cache, slot);
    unlock_and_give_back(cache);
}
