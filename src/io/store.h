/*
 * Keeps what has been unpacked, in one file that has no name. When that is full, or the disk is,
 * what was used least recently is given back, and is unpacked again if it is wanted.
 */
#ifndef IO_STORE_H
#define IO_STORE_H

#include "io/source.h"

typedef struct Store Store;

/* The place of one thing in the store. It starts as zeros, and must not move once it is used. */
typedef struct {
    atomic_bool is_filled;
    GList link;
    unsigned pins; /* readers and writers, for whom it must stay */
    uint64_t offset;
    uint64_t size;
    uint64_t written;
} Room;

Store *store_new(uint64_t capacity);
void store_free(void *store);

/*
 * Errors give only the cause. The code is ENOSPC for whatever is wrong with the temporary folder.
 *
 * One thread at a time fills a room: it begins, appends `size` bytes in all, and always ends.
 */
void store_begin(Store *store, Room *room, uint64_t size);
bool store_append(Store *store, Room *room, const uint8_t *bytes, size_t size,
                  RetroarcError *error);
/* With `is_good` false, it gives the room back, and fails with the error that is there. */
bool store_end(Store *store, Room *room, bool is_good, RetroarcError *error);

/* Fills the room, unless another thread has done so meanwhile. */
typedef bool RoomFiller(void *context, RetroarcError *error);
bool store_read(Store *store, Room *room, Span span, uint8_t *bytes, RoomFiller *fill,
                void *context, RetroarcError *error);

void store_release(Store *store, Room *room);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

#endif
