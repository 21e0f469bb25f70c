#include "io/journal.h"

#include "base/limits.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <pthread.h>
#include <unistd.h>

/* A write moves the status when it starts, so it may still be going on for a while after. */
enum { SETTLING_MICROSECONDS = 1000000 };

typedef struct {
    Span span;
    uint32_t crc32;
} Range;

struct Journal {
    pthread_mutex_t lock;
    GHashTable *ranges;
    off_t size;
    struct timespec modified;
    struct timespec status_changed;
    atomic_uint comparisons;
    gint64 doubted_until; /* 0 while an unmoved status is proof enough */
    bool is_full;
    bool changed;
};

static guint hash_range(const void *range)
{
    const Span span = ((const Range *)range)->span;
    return (guint)(span.offset * 31 + span.size);
}

static gboolean are_same_range(const void *left, const void *right)
{
    const Span a = ((const Range *)left)->span;
    const Span b = ((const Range *)right)->span;
    return a.offset == b.offset && a.size == b.size;
}

Journal *journal_new(const struct stat *status)
{
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){PTHREAD_MUTEX_INITIALIZER,
                         g_hash_table_new_full(hash_range, are_same_range, g_free, NULL),
                         status->st_size, status->st_mtim, .status_changed = status->st_ctim};
    return journal;
}

void journal_free(Journal *journal)
{
    g_hash_table_unref(journal->ranges);
    g_free(journal);
}

static bool fail_as_changed(const char *shown, RetroarcError *error)
{
    return FAIL(error, EIO, "%s: the file changed after it was opened; mount it again", shown);
}

/* With pread, and never by mapping, so that truncation cannot crash us. */
static bool read_fully(int descriptor, Span span, uint8_t *bytes, const char *shown,
                       RetroarcError *error)
{
    for (size_t done = 0; done < span.size;) {
        const ssize_t count = TEMP_FAILURE_RETRY(
            pread(descriptor, bytes + done, span.size - done, (off_t)(span.offset + done)));
        if (count == 0)
            return fail_as_changed(shown, error);
        if (count < 0)
            return FAIL(error, EIO, "%s: cannot read at offset %" PRIu64 ": %s", shown,
                        span.offset + done, strerror(errno));
        done += (size_t)count;
    }
    return true;
}

bool journal_read(Journal *journal, int descriptor, Span span, uint8_t *bytes, const char *shown,
                  RetroarcError *error)
{
    const unsigned comparisons = journal->comparisons;
    if (!read_fully(descriptor, span, bytes, shown, error))
        return false;
    const Range range = {span, libdeflate_crc32(0, bytes, span.size)};
    pthread_mutex_lock(&journal->lock);
    const Range *known = g_hash_table_lookup(journal->ranges, &range);
    if (known != NULL)
        journal->changed |= known->crc32 != range.crc32;
    else if (g_hash_table_size(journal->ranges) < LIMIT_JOURNAL_RANGES)
        g_hash_table_add(journal->ranges, g_memdup2(&range, sizeof range));
    else
        journal->is_full = true;
    /* A comparison that ran meanwhile has not seen this range. */
    if (comparisons != journal->comparisons)
        journal->doubted_until = MAX(journal->doubted_until, 1);
    pthread_mutex_unlock(&journal->lock);
    return true;
}

/* Called with the lock. Fails only if the file cannot be read. */
static bool compare(Journal *journal, int descriptor, const char *shown, RetroarcError *error)
{
    GHashTableIter ranges;
    g_hash_table_iter_init(&ranges, journal->ranges);
    journal->changed |= journal->is_full;
    for (void *key = NULL; !journal->changed && g_hash_table_iter_next(&ranges, &key, NULL);) {
        const Range *range = key;
        uint8_t chunk[1 << 16];
        uint32_t crc32 = 0;
        for (uint64_t at = range->span.offset; at < span_end(range->span); at += sizeof chunk) {
            const Span piece = {at, MIN(sizeof chunk, span_end(range->span) - at)};
            if (!read_fully(descriptor, piece, chunk, shown, error))
                return false;
            crc32 = libdeflate_crc32(crc32, chunk, piece.size);
        }
        journal->changed = crc32 != range->crc32;
    }
    return true;
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* Called with the lock. */
static bool check(Journal *journal, int descriptor, const char *shown, RetroarcError *error)
{
    struct stat now;
    if (fstat(descriptor, &now) != 0)
        return FAIL(error, EIO, "%s: %s", shown, strerror(errno));
    journal->changed |= now.st_size != journal->size;
    if (!same_time(now.st_mtim, journal->modified) ||
        !same_time(now.st_ctim, journal->status_changed)) {
        journal->modified = now.st_mtim;
        journal->status_changed = now.st_ctim;
        journal->doubted_until = g_get_monotonic_time() + SETTLING_MICROSECONDS;
        journal->comparisons++;
    }
    if (journal->doubted_until != 0) {
        const bool has_settled = g_get_monotonic_time() > journal->doubted_until;
        if (!compare(journal, descriptor, shown, error))
            return false;
        if (has_settled) {
            journal->doubted_until = 0;
            journal->comparisons++;
        }
    }
    return !journal->changed || fail_as_changed(shown, error);
}

bool journal_verify(Journal *journal, int descriptor, const char *shown, RetroarcError *error)
{
    pthread_mutex_lock(&journal->lock);
    const bool agrees = check(journal, descriptor, shown, error);
    pthread_mutex_unlock(&journal->lock);
    return agrees;
}
