/*
 * A file that was pushed ahead is read without a word to us, so a streak leaves a checkpoint
 * between two windows: one file that is not pushed. The request for it tells us where the reader
 * is. We then queue the window after next, and hold the reply until the next one is complete. So
 * the reader never asks for a file that is being made, and the cores are busy while it waits.
 *
 * A streak goes through the entries of a folder, or in the same way through a large file that is
 * made in pieces.
 */
#include "app/mount/readahead.h"

#include <glib.h>
#include <pthread.h>

enum {
    STREAKS = 16,

    /* Windows are measured in bytes. A small file counts for more, as does one of unknown size. */
    LIGHTEST_FILE = 32 << 10,
    UNKNOWN_FILE = 256 << 10,
    FIRST_WINDOW = 256 << 10,
    LARGEST_WINDOW = 16 << 20,
    WINDOW_GROWTH = 4,

    SCATTERED_READS_BEFORE_SWEEP = 16,
    SWEEP_STEP = 1 << 20,

    RECENT_MICROSECONDS = 100000,
};

/* What a reader goes through. */
typedef struct {
    RetroarcNode *node;
    const RetroarcEntry *entries; /* nullptr for a file */
    size_t length;
} Track;

typedef struct {
    RetroarcNode *node;
    size_t last;       /* the position of the latest request */
    size_t checkpoint; /* the next request that we expect */
    size_t end;        /* the checkpoint after that */
    Ticket ticket;     /* for what lies between those two */
    size_t window;     /* 0 until a second request shows that this is a streak */
    size_t reads;
    gint64 seen_at;
} Streak;

/* Reads in no order. Enough of them in quick succession mean that the whole folder is wanted. */
typedef struct {
    size_t scattered_reads;
    size_t next;
    gint64 seen_at;
} Sweep;

struct Readahead {
    Prefetcher *prefetcher;
    pthread_mutex_t lock;
    Streak streaks[STREAKS];
    GHashTable *sweeps; /* by folder */
};

Readahead *readahead_new(Prefetcher *prefetcher)
{
    Readahead *readahead = g_new0(Readahead, 1);
    readahead->prefetcher = prefetcher;
    readahead->sweeps = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    pthread_mutex_init(&readahead->lock, nullptr);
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
static Ticket queue_window(Readahead *readahead, Track track, size_t *position, size_t window,
                           bool push)
{
    const size_t start = MIN(*position, track.length);
    size_t end = start;
    for (size_t weight = 0; end < track.length && weight < window; end++)
        weight += track.entries != nullptr ? weigh(track.entries[end].node) : PREFETCH_PIECE;
    *position = end;
    return prefetcher_queue(readahead->prefetcher, (Batch){track.node, start, end - start, push});
}

static Ticket pass_checkpoint(Readahead *readahead, Streak *streak, Track track)
{
    const bool push = streak->reads > 1;
    Ticket next_window = streak->ticket;
    streak->window = CLAMP(streak->window * WINDOW_GROWTH, FIRST_WINDOW, LARGEST_WINDOW);
    if (streak->last >= streak->end) {
        streak->end = streak->last + 1;
        next_window = queue_window(readahead, track, &streak->end, streak->window, push);
    }
    streak->checkpoint = streak->end++;
    streak->ticket = queue_window(readahead, track, &streak->end, streak->window, push);
    return next_window;
}

static Streak *find_streak(Readahead *readahead, Track track, size_t position)
{
    for (Streak *streak = readahead->streaks; streak < readahead->streaks + STREAKS; streak++)
        if (streak->node == track.node && position >= streak->last && position <= streak->end + 1)
            return streak;
    return nullptr;
}

static void note_scattered_read(Readahead *readahead, Track track, gint64 now)
{
    Sweep *sweep = g_hash_table_lookup(readahead->sweeps, track.node);
    if (sweep == nullptr) {
        sweep = g_new0(Sweep, 1);
        g_hash_table_insert(readahead->sweeps, track.node, sweep);
    }
    if (now - sweep->seen_at > RECENT_MICROSECONDS)
        *sweep = (Sweep){};
    sweep->seen_at = now;
    if (++sweep->scattered_reads > SCATTERED_READS_BEFORE_SWEEP)
        queue_window(readahead, track, &sweep->next, SWEEP_STEP, true);
}

static Streak *start_streak(Readahead *readahead, Track track, size_t position, bool is_read,
                            gint64 now)
{
    Streak *streak = readahead->streaks;
    for (Streak *other = streak; other < readahead->streaks + STREAKS; other++)
        if (other->seen_at < streak->seen_at)
            streak = other;
    *streak = (Streak){track.node, .last = position, .checkpoint = position + 1, .end = position};
    if (is_read && track.entries != nullptr)
        note_scattered_read(readahead, track, now);
    return streak;
}

static Ticket follow(Readahead *readahead, Track track, size_t position, bool is_read)
{
    const gint64 now = g_get_monotonic_time();
    pthread_mutex_lock(&readahead->lock);
    Streak *streak = find_streak(readahead, track, position);
    if (streak == nullptr)
        streak = start_streak(readahead, track, position, is_read, now);
    streak->last = position;
    streak->seen_at = now;
    streak->reads += is_read;
    Ticket ticket = position >= streak->checkpoint ? pass_checkpoint(readahead, streak, track) : 0;
    pthread_mutex_unlock(&readahead->lock);
    return ticket;
}

static Ticket follow_folder(Readahead *readahead, Place place, bool is_read)
{
    RetroarcError ignored;
    RetroarcListing listing;
    if (place.folder == nullptr || !retroarc_list(place.folder, &listing, &ignored))
        return 0;
    return follow(readahead, (Track){place.folder, listing.entries, listing.count}, place.position,
                  is_read);
}

Ticket readahead_on_read(Readahead *readahead, RetroarcNode *file, uint64_t offset)
{
    if (offset == 0)
        return follow_folder(
            readahead, prefetcher_note_read(readahead->prefetcher, retroarc_inode(file)), true);
    RetroarcError ignored;
    struct stat attributes;
    /* A file that is made whole would be made twice if a push and a read overlapped at its end. */
    if (!retroarc_is_made_in_pieces(file) || !retroarc_stat(file, &attributes, &ignored) ||
        attributes.st_size <= PREFETCH_LARGEST_FILE)
        return 0;
    size_t pieces = (size_t)((attributes.st_size + PREFETCH_PIECE - 1) / PREFETCH_PIECE);
    return follow(readahead, (Track){file, nullptr, pieces}, (size_t)(offset / PREFETCH_PIECE),
                  true);
}

void readahead_on_lookup(Readahead *readahead, Place place)
{
    follow_folder(readahead, place, false);
}
