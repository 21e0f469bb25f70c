/* Keeps what has been unpacked: the first of it in memory, the rest in a file that has no name. */
#ifndef IO_PACKAGES_STORE_H
#define IO_PACKAGES_STORE_H

#include "io/source.h"

typedef struct Store Store;

/* Room for one member. */
typedef struct {
    uint8_t *bytes;  /* NULL if it is in the file */
    uint64_t offset; /* in the file */
    uint64_t size;
} Room;

Store *store_new(void);
void store_free(void *store);

/* An error gives only the cause. */
bool store_reserve(Store *store, uint64_t size, Room *room, RetroarcError *error);
void store_release(Store *store, Room *room);

/* `span` counts from the start of the room. */
bool store_write(Store *store, const Room *room, Span span, const uint8_t *bytes,
                 RetroarcError *error);
bool store_read(Store *store, const Room *room, Span span, uint8_t *bytes, RetroarcError *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

#endif
