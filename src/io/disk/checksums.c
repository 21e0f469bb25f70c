#include "io/disk/checksums.h"

#include "base/limits.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <pthread.h>
#include <unistd.h>

/*
 * A write moves the status when it starts, and may go on for a while. So a comparison that comes
 * sooner than this is made once more when the time has passed.
 */
enum { SETTLING_MICROSECONDS = 1000000 };

typedef struct {
    Span span;
    uint32_t crc32;
} Range;

struct Checksums {
    pthread_mutex_t lock;
    GHashTable *ranges;
    off_t size;
    struct timespec modified;
    struct timespec status_changed;
    atomic_uint comparisons;
    gint64 next_comparison; /* when the ranges are to be compared again, or 0 */
    gint64 settles_at;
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

Checksums *checksums_new(const struct stat *status)
{
    Checksums *checksums = g_new(Checksums, 1);
    *checksums = (Checksums){PTHREAD_MUTEX_INITIALIZER,
                             g_hash_table_new_full(hash_range, are_same_range, g_free, nullptr),
                             status->st_size, status->st_mtim, .status_changed = status->st_ctim};
    return checksums;
}

void checksums_free(Checksums *checksums)
{
    g_hash_table_unref(checksums->ranges);
    g_free(checksums);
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

bool checksums_read(Checksums *checksums, int descriptor, Span span, uint8_t *bytes,
                    const char *shown, RetroarcError *error)
{
    const unsigned comparisons = checksums->comparisons;
    if (!read_fully(descriptor, span, bytes, shown, error))
        return false;
    const Range range = {span, libdeflate_crc32(0, bytes, span.size)};
    pthread_mutex_lock(&checksums->lock);
    const Range *known = g_hash_table_lookup(checksums->ranges, &range);
    if (known != nullptr)
        checksums->changed |= known->crc32 != range.crc32;
    else if (g_hash_table_size(checksums->ranges) < LIMIT_CHECKSUMS)
        g_hash_table_add(checksums->ranges, g_memdup2(&range, sizeof range));
    else
        checksums->is_full = true;
    /* A comparison that ran meanwhile has not seen this range. */
    if (comparisons != checksums->comparisons)
        checksums->next_comparison = 1;
    pthread_mutex_unlock(&checksums->lock);
    return true;
}

/* Called with the lock. Fails only if the file cannot be read. */
static bool compare(Checksums *checksums, int descriptor, const char *shown, RetroarcError *error)
{
    GHashTableIter ranges;
    g_hash_table_iter_init(&ranges, checksums->ranges);
    checksums->changed |= checksums->is_full;
    for (void *key = nullptr;
         !checksums->changed && g_hash_table_iter_next(&ranges, &key, nullptr);) {
        const Range *range = key;
        uint8_t chunk[1 << 16];
        uint32_t crc32 = 0;
        for (uint64_t at = range->span.offset; at < span_end(range->span); at += sizeof chunk) {
            const Span piece = {at, MIN(sizeof chunk, span_end(range->span) - at)};
            if (!read_fully(descriptor, piece, chunk, shown, error))
                return false;
            crc32 = libdeflate_crc32(crc32, chunk, piece.size);
        }
        checksums->changed = crc32 != range->crc32;
    }
    return true;
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* Called with the lock. */
static bool check(Checksums *checksums, int descriptor, const char *shown, RetroarcError *error)
{
    struct stat now;
    if (fstat(descriptor, &now) != 0)
        return FAIL(error, EIO, "%s: %s", shown, strerror(errno));
    checksums->changed |= now.st_size != checksums->size;
    if (!same_time(now.st_mtim, checksums->modified) ||
        !same_time(now.st_ctim, checksums->status_changed)) {
        checksums->modified = now.st_mtim;
        checksums->status_changed = now.st_ctim;
        const gint64 moved_at =
            (gint64)now.st_ctim.tv_sec * G_USEC_PER_SEC + now.st_ctim.tv_nsec / 1000;
        checksums->settles_at = MIN(moved_at, g_get_real_time()) + SETTLING_MICROSECONDS;
        checksums->next_comparison = 1;
    }
    const gint64 time = g_get_real_time();
    if (checksums->next_comparison != 0 && time >= checksums->next_comparison) {
        checksums->comparisons++;
        if (!compare(checksums, descriptor, shown, error))
            return false;
        checksums->next_comparison = time < checksums->settles_at ? checksums->settles_at : 0;
    }
    return !checksums->changed || fail_as_changed(shown, error);
}

bool checksums_verify(Checksums *checksums, int descriptor, const char *shown, RetroarcError *error)
{
    pthread_mutex_lock(&checksums->lock);
    const bool agrees = check(checksums, descriptor, shown, error);
    pthread_mutex_unlock(&checksums->lock);
    return agrees;
}
