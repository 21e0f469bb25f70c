/*
 * A file that was stored ahead is read without a word to us, so a walk leaves a gate between two
 * windows: one file that is not stored. The request for it tells us where the reader is. We then
 * queue the window after next, and hold the reply until the next one is complete. So the reader
 * never asks for a file that is being made, and the cores are busy while it waits.
 */
#include "fuse/readahead.h"

#include <glib.h>
#include <pthread.h>

enum {
    WALKS = 16,
    SLACK = 3, /* entries that a walker may skip, such as a sprite's folder and atlas */

    /* Windows are measured in bytes. A small file counts for more, as does one of unknown size. */
    LIGHTEST_FILE = 32 << 10,
    UNKNOWN_FILE = 256 << 10,
    FIRST_WINDOW = 256 << 10,
    LARGEST_WINDOW = 8 << 20,
    WINDOW_GROWTH = 4,

    STRAYS_BEFORE_SWEEP = 16,
    SWEEP_STEP = 1 << 20,

    RECENT_MICROSECONDS = 100000,
};

typedef struct {
    RetroarcNode *folder;
    size_t last;   /* the position of the latest request */
    size_t gate;   /* the next request that we expect */
    size_t end;    /* the gate after that */
    Ticket ticket; /* for what lies between those two */
    size_t window; /* 0 until a second request shows that this is a walk */
    size_t reads;
    gint64 seen_at;
} Walk;

/* Reads in no order. Enough of them in quick succession mean that the whole folder is wanted. */
typedef struct {
    size_t strays;
    size_t next;
    gint64 seen_at;
} Sweep;

struct Readahead {
    Prefetcher *prefetcher;
    pthread_mutex_t lock;
    Walk walks[WALKS];
    GHashTable *sweeps; /* by folder */
    gint64 copying_at;  /* when a walk last reached the end of its folder */
};

Readahead *readahead_new(Prefetcher *prefetcher)
{
    Readahead *readahead = g_new0(Readahead, 1);
    readahead->prefetcher = prefetcher;
    readahead->sweeps = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    pthread_mutex_init(&readahead->lock, NULL);
    return readahead;
}

void readahead_free(Readahead *readahead)
{
    pthread_mutex_destroy(&readahead->lock);
    g_hash_table_unref(readahead->sweeps);
    g_free(readahead);
}

static size_t weigh(RetroarcNode *node)
{
    RetroarcError ignored;
    struct stat attributes;
    if (retroarc_is_folder(node))
        return LIGHTEST_FILE;
    if (retroarc_stat_cost(node) != RETROARC_STAT_FREE ||
        !retroarc_stat(node, &attributes, &ignored))
        return UNKNOWN_FILE;
    return (size_t)CLAMP(attributes.st_size, LIGHTEST_FILE, PREFETCH_LARGEST_FILE);
}

/* Queues a window from *position on, and moves *position past it. */
static Ticket queue_window(Readahead *readahead, RetroarcListing listing, size_t *position,
                           size_t window, bool store)
{
    const size_t start = MIN(*position, listing.count);
    size_t end = start;
    for (size_t weight = 0; end < listing.count && weight < window; end++)
        weight += weigh(listing.entries[end].node);
    /* A folder is never read, so it cannot be a gate. */
    while (end < listing.count && retroarc_is_folder(listing.entries[end].node))
        end++;
    *position = end;
    return prefetcher_queue(readahead->prefetcher, listing.entries + start, end - start, store);
}

static Ticket pass_gate(Readahead *readahead, Walk *walk, RetroarcListing listing)
{
    const bool store = walk->reads > 1;
    Ticket next_window = walk->ticket;
    walk->window = CLAMP(walk->window * WINDOW_GROWTH, FIRST_WINDOW, LARGEST_WINDOW);
    if (walk->last >= walk->end) {
        walk->end = walk->last + 1;
        next_window = queue_window(readahead, listing, &walk->end, walk->window, store);
    }
    walk->gate = walk->end++;
    walk->ticket = queue_window(readahead, listing, &walk->end, walk->window, store);
    if (store && walk->end == listing.count)
        readahead->copying_at = walk->seen_at;
    return next_window;
}

static Walk *find_walk(Readahead *readahead, Place place)
{
    for (Walk *walk = readahead->walks; walk < readahead->walks + WALKS; walk++)
        if (walk->folder == place.folder && place.position >= walk->last &&
            place.position <= walk->end + SLACK)
            return walk;
    return NULL;
}

static Walk *start_walk(Readahead *readahead, Place place)
{
    Walk *oldest = readahead->walks;
    for (Walk *walk = readahead->walks; walk < readahead->walks + WALKS; walk++)
        if (walk->seen_at < oldest->seen_at)
            oldest = walk;
    *oldest = (Walk){place.folder, place.position, place.position + 1, .end = place.position};
    return oldest;
}

static void note_stray(Readahead *readahead, Place place, RetroarcListing listing, gint64 now)
{
    Sweep *sweep = g_hash_table_lookup(readahead->sweeps, place.folder);
    if (sweep == NULL) {
        sweep = g_new0(Sweep, 1);
        g_hash_table_insert(readahead->sweeps, place.folder, sweep);
    }
    if (now - sweep->seen_at > RECENT_MICROSECONDS)
        *sweep = (Sweep){0};
    sweep->seen_at = now;
    if (++sweep->strays > STRAYS_BEFORE_SWEEP)
        queue_window(readahead, listing, &sweep->next, SWEEP_STEP, true);
}

static Ticket on_request(Readahead *readahead, Place place, bool is_read)
{
    RetroarcError ignored;
    RetroarcListing listing;
    if (place.folder == NULL || !retroarc_list(place.folder, &listing, &ignored))
        return 0;
    const gint64 now = g_get_monotonic_time();
    pthread_mutex_lock(&readahead->lock);
    Walk *walk = find_walk(readahead, place);
    if (walk == NULL) {
        walk = start_walk(readahead, place);
        if (is_read && place.position < SLACK &&
            now - readahead->copying_at <= RECENT_MICROSECONDS) {
            /* A copy has moved on to its next folder, and need not prove itself again. */
            walk->gate = place.position;
            walk->window = FIRST_WINDOW;
            walk->reads++;
        } else if (is_read) {
            note_stray(readahead, place, listing, now);
        }
    }
    walk->last = place.position;
    walk->seen_at = now;
    walk->reads += is_read;
    Ticket ticket = place.position >= walk->gate ? pass_gate(readahead, walk, listing) : 0;
    pthread_mutex_unlock(&readahead->lock);
    return ticket;
}

Ticket readahead_on_read(Readahead *readahead, Place place)
{
    return on_request(readahead, place, true);
}

void readahead_on_lookup(Readahead *readahead, Place place)
{
    on_request(readahead, place, false);
}
