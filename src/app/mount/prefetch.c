#include "app/mount/prefetch.h"

#include "base/error.h"
#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { QUEUE_LENGTH = 32, AWAIT_NANOSECONDS = 50000000, NANOSECONDS = 1000000000 };

/* A Place, with its padding put to use: there is one of these for every file. */
typedef struct {
    RetroarcNode *folder;
    uint32_t position;
    uint32_t cached_in; /* the generation in which the kernel got its bytes */
} Inode;

typedef struct {
    Batch unclaimed;
    size_t unfinished;
} Job;

struct Prefetcher {
    struct fuse_session *session;
    pthread_mutex_t lock;
    pthread_cond_t job_queued;
    pthread_cond_t job_finished;

    GArray *inodes;
    uint32_t generation; /* rises when the kernel turns out to have dropped pages */
    GHashTable
        *pushing; /* the files that threads are at, since two streaks can queue the same one */

    Job jobs[QUEUE_LENGTH]; /* by ticket, in a ring */
    Ticket claiming;        /* the oldest job with entries left to claim */
    Ticket next_ticket;

    pthread_t threads[PARALLEL_MAX_THREADS];
    size_t thread_count;
    bool stopping;
    atomic_bool may_push;
    uint64_t files_pushed;
};

typedef struct {
    struct fuse_session *session;
    uint64_t inode;
    off_t offset;
} Push;

Prefetcher *prefetcher_new(struct fuse_session *session)
{
    Prefetcher *prefetcher = g_new0(Prefetcher, 1);
    prefetcher->session = session;
    prefetcher->inodes = g_array_new(FALSE, TRUE, sizeof(Inode));
    prefetcher->generation = 1;
    prefetcher->pushing = g_hash_table_new(nullptr, nullptr);
    prefetcher->claiming = prefetcher->next_ticket = 1;
    pthread_mutex_init(&prefetcher->lock, nullptr);
    pthread_cond_init(&prefetcher->job_queued, nullptr);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&prefetcher->job_finished, &monotonic);
    pthread_condattr_destroy(&monotonic);
    return prefetcher;
}

void prefetcher_allow_pushing(Prefetcher *prefetcher, bool allowed)
{
    prefetcher->may_push = allowed;
}

void prefetcher_stop(Prefetcher *prefetcher)
{
    pthread_mutex_lock(&prefetcher->lock);
    prefetcher->stopping = true;
    pthread_cond_broadcast(&prefetcher->job_queued);
    pthread_mutex_unlock(&prefetcher->lock);
    for (size_t i = 0; i < prefetcher->thread_count; i++)
        pthread_join(prefetcher->threads[i], nullptr);
}

void prefetcher_free(Prefetcher *prefetcher)
{
    pthread_cond_destroy(&prefetcher->job_finished);
    pthread_cond_destroy(&prefetcher->job_queued);
    pthread_mutex_destroy(&prefetcher->lock);
    g_hash_table_unref(prefetcher->pushing);
    g_array_unref(prefetcher->inodes);
    g_free(prefetcher);
}

static Inode *inode_at(Prefetcher *prefetcher, uint64_t number)
{
    if (number >= prefetcher->inodes->len)
        g_array_set_size(prefetcher->inodes, (guint)number + 1);
    return &g_array_index(prefetcher->inodes, Inode, number);
}

void prefetcher_set_place(Prefetcher *prefetcher, uint64_t inode, Place place)
{
    pthread_mutex_lock(&prefetcher->lock);
    Inode *state = inode_at(prefetcher, inode);
    state->folder = place.folder;
    state->position = (uint32_t)place.position;
    if (place.folder == nullptr)
        state->cached_in = 0;
    pthread_mutex_unlock(&prefetcher->lock);
}

Place prefetcher_note_read(Prefetcher *prefetcher, uint64_t inode)
{
    pthread_mutex_lock(&prefetcher->lock);
    Inode *state = inode_at(prefetcher, inode);
    if (state->cached_in == prefetcher->generation)
        prefetcher->generation++;
    state->cached_in = prefetcher->generation;
    const Place place = {state->folder, state->position};
    pthread_mutex_unlock(&prefetcher->lock);
    return place;
}

static bool push_piece(const uint8_t *bytes, size_t size, void *context, RetroarcError *error)
{
    Push *push = context;
    struct fuse_bufvec buffer = FUSE_BUFVEC_INIT(size);
    buffer.buf[0].mem = (void *)bytes;
    int status = fuse_lowlevel_notify_store(push->session, push->inode, push->offset, &buffer,
                                            FUSE_BUF_NO_SPLICE);
    push->offset += (off_t)size;
    return status == 0 || FAIL(error, -status, "the kernel did not take the pages");
}

/* Failures are dropped, here and below: the reader's own request will meet them and report them. */
static void fetch_piece(const Prefetcher *prefetcher, RetroarcNode *file, size_t piece)
{
    RetroarcError ignored;
    RetroarcSlice slice;
    uint64_t offset = (uint64_t)piece * PREFETCH_PIECE;
    if (!retroarc_read(file, offset, PREFETCH_PIECE, &slice, &ignored))
        return;
    push_piece(slice.bytes, slice.size,
               &(Push){prefetcher->session, retroarc_inode(file), (off_t)offset}, &ignored);
    retroarc_release(&slice);
}

static void fetch_entry(Prefetcher *prefetcher, RetroarcNode *node, bool push)
{
    const uint64_t inode = retroarc_inode(node);
    pthread_mutex_lock(&prefetcher->lock);
    const Inode state = *inode_at(prefetcher, inode);
    const bool wanted = !retroarc_is_folder(node) && state.cached_in != prefetcher->generation;
    const bool is_ours_to_push =
        wanted && push && state.folder != nullptr && g_hash_table_add(prefetcher->pushing, node);
    pthread_mutex_unlock(&prefetcher->lock);

    RetroarcError ignored;
    struct stat attributes;
    const bool has_size = wanted && retroarc_stat(node, &attributes, &ignored);
    if (!is_ours_to_push)
        return;
    const bool is_pushed =
        has_size && attributes.st_size <= PREFETCH_LARGEST_FILE &&
        retroarc_stream(node, push_piece, &(Push){prefetcher->session, inode, 0}, &ignored);

    pthread_mutex_lock(&prefetcher->lock);
    g_hash_table_remove(prefetcher->pushing, node);
    if (is_pushed) {
        inode_at(prefetcher, inode)->cached_in = prefetcher->generation;
        prefetcher->files_pushed++;
    }
    pthread_mutex_unlock(&prefetcher->lock);
}

/* The entry that a batch starts with, or nullptr for the pieces of a file. */
static RetroarcNode *first_entry(const Batch *batch)
{
    RetroarcError ignored;
    RetroarcListing listing;
    return retroarc_is_folder(batch->node) && retroarc_list(batch->node, &listing, &ignored)
               ? listing.entries[batch->first].node
               : nullptr;
}

static bool has_work(const Prefetcher *prefetcher)
{
    return prefetcher->claiming != prefetcher->next_ticket;
}

/* Called with the lock, which it lets go meanwhile. */
static void work_once(Prefetcher *prefetcher)
{
    Job *job = &prefetcher->jobs[prefetcher->claiming % QUEUE_LENGTH];
    const Batch batch = job->unclaimed;
    job->unclaimed.first++;
    if (--job->unclaimed.count == 0)
        prefetcher->claiming++;
    if (has_work(prefetcher))
        pthread_cond_signal(&prefetcher->job_queued);
    pthread_mutex_unlock(&prefetcher->lock);

    RetroarcNode *entry = first_entry(&batch);
    if (entry != nullptr)
        fetch_entry(prefetcher, entry, batch.push && prefetcher->may_push);
    else if (prefetcher->may_push)
        fetch_piece(prefetcher, batch.node, batch.first);

    pthread_mutex_lock(&prefetcher->lock);
    if (--job->unfinished == 0)
        pthread_cond_broadcast(&prefetcher->job_finished);
}

static void *run_thread(void *argument)
{
    Prefetcher *prefetcher = argument;
    pthread_mutex_lock(&prefetcher->lock);
    while (!prefetcher->stopping) {
        if (has_work(prefetcher))
            work_once(prefetcher);
        else
            pthread_cond_wait(&prefetcher->job_queued, &prefetcher->lock);
    }
    pthread_mutex_unlock(&prefetcher->lock);
    return nullptr;
}

static bool ensure_threads(Prefetcher *prefetcher)
{
    for (size_t left = prefetcher->thread_count == 0 ? parallel_cores() : 0; left > 0; left--)
        if (pthread_create(&prefetcher->threads[prefetcher->thread_count], nullptr, run_thread,
                           prefetcher) == 0)
            prefetcher->thread_count++;
    return prefetcher->thread_count > 0;
}

Ticket prefetcher_queue(Prefetcher *prefetcher, Batch batch)
{
    Ticket ticket = 0;
    pthread_mutex_lock(&prefetcher->lock);
    Job *job = &prefetcher->jobs[prefetcher->next_ticket % QUEUE_LENGTH];
    if (batch.count > 0 && job->unfinished == 0 && !prefetcher->stopping &&
        ensure_threads(prefetcher)) {
        *job = (Job){batch, batch.count};
        ticket = prefetcher->next_ticket++;
    }
    pthread_mutex_unlock(&prefetcher->lock);
    if (ticket != 0)
        pthread_cond_signal(&prefetcher->job_queued);
    return ticket;
}

static bool is_pending(const Prefetcher *prefetcher, Ticket ticket)
{
    return !prefetcher->stopping && prefetcher->next_ticket - ticket <= QUEUE_LENGTH &&
           prefetcher->jobs[ticket % QUEUE_LENGTH].unfinished > 0;
}

void prefetcher_await(Prefetcher *prefetcher, Ticket ticket)
{
    if (ticket == 0)
        return;
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + AWAIT_NANOSECONDS) / NANOSECONDS;
    deadline.tv_nsec = (deadline.tv_nsec + AWAIT_NANOSECONDS) % NANOSECONDS;
    pthread_mutex_lock(&prefetcher->lock);
    for (int status = 0; status == 0 && is_pending(prefetcher, ticket);)
        status = pthread_cond_timedwait(&prefetcher->job_finished, &prefetcher->lock, &deadline);
    pthread_mutex_unlock(&prefetcher->lock);
}

uint64_t prefetcher_files_pushed(Prefetcher *prefetcher)
{
    pthread_mutex_lock(&prefetcher->lock);
    uint64_t count = prefetcher->files_pushed;
    pthread_mutex_unlock(&prefetcher->lock);
    return count;
}
