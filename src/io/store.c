#include "io/store.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

enum { BLOCK_SIZE = 4096 }; /* a disk takes back only whole blocks, so rooms share none */

struct Store {
    char *folder;
    uint64_t capacity;
    pthread_mutex_t lock; /* over the rest, and over each room's link and pins */
    int file;             /* -1 until it is needed */
    uint64_t end;         /* new rooms go here, and old ones become holes */
    uint64_t held;
    GQueue rooms; /* the most recently used first */
};

Store *store_new(uint64_t capacity)
{
    /* Not /tmp, which is often memory itself. */
    const char *chosen = g_getenv("TMPDIR");
    Store *store = g_new(Store, 1);
    *store = (Store){g_canonicalize_filename(
                         chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp", nullptr),
                     capacity, PTHREAD_MUTEX_INITIALIZER, .file = -1};
    return store;
}

void store_free(void *store)
{
    Store *freed = store;
    if (freed->file >= 0)
        close(freed->file);
    g_free(freed->folder);
    g_free(freed);
}

static uint64_t in_blocks(uint64_t size)
{
    return (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
}

/* Called with the lock. */
static void give_back(Store *store, Room *room)
{
    room->is_filled = false;
    g_queue_unlink(&store->rooms, &room->link);
    store->held -= in_blocks(room->size);
    if (store->file >= 0 && room->size > 0)
        fallocate(store->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)room->offset,
                  (off_t)in_blocks(room->size));
}

/* Called with the lock. False if all are in use. */
static bool give_back_oldest(Store *store)
{
    GList *link = store->rooms.tail;
    while (link != nullptr && ((Room *)link->data)->pins > 0)
        link = link->prev;
    if (link != nullptr)
        give_back(store, link->data);
    return link != nullptr;
}

void store_begin(Store *store, Room *room, uint64_t size)
{
    pthread_mutex_lock(&store->lock);
    store->held += in_blocks(size);
    while (store->held > store->capacity && give_back_oldest(store))
        continue;
    room->link = (GList){.data = room};
    room->pins = 1;
    room->offset = store->end;
    room->size = size;
    room->written = 0;
    store->end += in_blocks(size);
    g_queue_push_head_link(&store->rooms, &room->link);
    pthread_mutex_unlock(&store->lock);
}

static bool fail_in_folder(const Store *store, int cause, RetroarcError *error)
{
    return FAIL(error, ENOSPC, "cannot keep it unpacked in %s (TMPDIR names another folder): %s",
                store->folder, strerror(cause));
}

static bool fail_in_size(const Room *room, RetroarcError *error)
{
    return FAIL(error, EBADMSG, "it does not unpack to the %" PRIu64 " bytes that it claims",
                room->size);
}

static bool open_file(Store *store, RetroarcError *error)
{
    pthread_mutex_lock(&store->lock);
    if (store->file < 0) {
        g_autofree char *path = g_build_filename(store->folder, "retroarc-XXXXXX", nullptr);
        store->file = mkostemp(path, O_CLOEXEC);
        if (store->file >= 0)
            unlink(path);
        else
            fail_in_folder(store, errno, error);
    }
    const bool is_open = store->file >= 0;
    pthread_mutex_unlock(&store->lock);
    return is_open;
}

static bool make_space(Store *store)
{
    pthread_mutex_lock(&store->lock);
    const bool has_made_space = give_back_oldest(store);
    pthread_mutex_unlock(&store->lock);
    return has_made_space;
}

bool store_append(Store *store, Room *room, const uint8_t *bytes, size_t size, RetroarcError *error)
{
    if (size > room->size - room->written)
        return fail_in_size(room, error);
    if (size > 0 && !open_file(store, error))
        return false;
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pwrite(store->file, bytes + done, size - done, (off_t)(room->offset + room->written));
        const int cause = errno;
        if (count < 0 && !((cause == ENOSPC || cause == EDQUOT) && make_space(store)))
            return fail_in_folder(store, cause, error);
        done += (size_t)MAX(count, 0);
        room->written += (size_t)MAX(count, 0);
    }
    return true;
}

bool store_end(Store *store, Room *room, bool is_good, RetroarcError *error)
{
    const bool is_whole = is_good && (room->written == room->size || fail_in_size(room, error));
    pthread_mutex_lock(&store->lock);
    room->pins--;
    room->is_filled = is_whole;
    if (!is_whole)
        give_back(store, room);
    pthread_mutex_unlock(&store->lock);
    return is_whole;
}

static bool pin(Store *store, Room *room)
{
    pthread_mutex_lock(&store->lock);
    const bool is_filled = room->is_filled;
    if (is_filled) {
        room->pins++;
        g_queue_unlink(&store->rooms, &room->link);
        g_queue_push_head_link(&store->rooms, &room->link);
    }
    pthread_mutex_unlock(&store->lock);
    return is_filled;
}

bool store_read(Store *store, Room *room, Span span, uint8_t *bytes, RoomFiller *fill,
                void *context, RetroarcError *error)
{
    while (!pin(store, room))
        if (!fill(context, error))
            return false;
    const bool is_read = pread(store->file, bytes, span.size,
                               (off_t)(room->offset + span.offset)) == (ssize_t)span.size ||
                         fail_in_folder(store, errno, error);
    pthread_mutex_lock(&store->lock);
    room->pins--;
    pthread_mutex_unlock(&store->lock);
    return is_read;
}

void store_release(Store *store, Room *room)
{
    if (!room->is_filled)
        return;
    pthread_mutex_lock(&store->lock);
    if (room->is_filled)
        give_back(store, room);
    pthread_mutex_unlock(&store->lock);
}
