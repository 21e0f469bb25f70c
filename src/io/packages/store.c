#include "io/packages/store.h"

#include "base/limits.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

struct Store {
    pthread_mutex_t lock;
    char *folder;
    size_t memory_used;
    int file; /* -1 until it is needed */
    uint64_t file_size;
};

Store *store_new(void)
{
    /* Not /tmp, which is often memory itself. */
    const char *chosen = g_getenv("TMPDIR");
    Store *store = g_new(Store, 1);
    *store = (Store){
        PTHREAD_MUTEX_INITIALIZER,
        g_canonicalize_filename(chosen != NULL && *chosen != '\0' ? chosen : "/var/tmp", NULL),
        .file = -1};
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

static bool fail_in_file(const Store *store, RetroarcError *error)
{
    return FAIL(error, EIO, "cannot keep it unpacked in %s (TMPDIR names another folder): %s",
                store->folder, strerror(errno));
}

/* Called with the lock. */
static bool reserve_in_file(Store *store, Room *room, RetroarcError *error)
{
    if (store->file_size + room->size > (uint64_t)LIMIT_STORE_GIBIBYTES << 30)
        return FAIL(error, EFBIG, "all that is unpacked would be past the limit of %d GiB",
                    LIMIT_STORE_GIBIBYTES);
    if (store->file < 0) {
        g_autofree char *path = g_build_filename(store->folder, "retroarc-XXXXXX", NULL);
        store->file = mkostemp(path, O_CLOEXEC);
        if (store->file < 0)
            return fail_in_file(store, error);
        unlink(path);
    }
    room->offset = store->file_size;
    store->file_size += room->size;
    return true;
}

bool store_reserve(Store *store, uint64_t size, Room *room, RetroarcError *error)
{
    *room = (Room){.size = size};
    pthread_mutex_lock(&store->lock);
    if (size <= LIMIT_STORE_MEMORY - store->memory_used)
        room->bytes = g_try_malloc(MAX(size, 1));
    if (room->bytes != NULL)
        store->memory_used += size;
    const bool reserved = room->bytes != NULL || reserve_in_file(store, room, error);
    pthread_mutex_unlock(&store->lock);
    if (!reserved)
        room->size = 0;
    return reserved;
}

void store_release(Store *store, Room *room)
{
    pthread_mutex_lock(&store->lock);
    if (room->bytes != NULL)
        store->memory_used -= room->size;
    else if (room->size > 0)
        fallocate(store->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)room->offset,
                  (off_t)room->size);
    pthread_mutex_unlock(&store->lock);
    g_free(room->bytes);
    *room = (Room){0};
}

static bool transfer(Store *store, uint64_t offset, uint8_t *bytes, size_t size, bool writes,
                     RetroarcError *error)
{
    for (size_t done = 0; done < size;) {
        const off_t at = (off_t)(offset + done);
        const ssize_t count = writes ? pwrite(store->file, bytes + done, size - done, at)
                                     : pread(store->file, bytes + done, size - done, at);
        if (count <= 0)
            return fail_in_file(store, error);
        done += (size_t)count;
    }
    return true;
}

bool store_write(Store *store, const Room *room, Span span, const uint8_t *bytes,
                 RetroarcError *error)
{
    if (room->bytes == NULL)
        return transfer(store, room->offset + span.offset, (uint8_t *)bytes, span.size, true,
                        error);
    memcpy(room->bytes + span.offset, bytes, span.size);
    return true;
}

bool store_read(Store *store, const Room *room, Span span, uint8_t *bytes, RetroarcError *error)
{
    if (room->bytes == NULL)
        return transfer(store, room->offset + span.offset, bytes, span.size, false, error);
    memcpy(bytes, room->bytes + span.offset, span.size);
    return true;
}
