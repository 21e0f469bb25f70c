/*
 * A file or folder on disk. It is opened when it is first used, and then stays open, so that it
 * outlives its name. Once half of all descriptors are held, further ones are opened for each use.
 */
#ifndef IO_DISK_HANDLE_H
#define IO_DISK_HANDLE_H

#include "io/access/guard.h"

#include <stdatomic.h>

/* What all the handles of one tree share. */
typedef struct {
    Audience audience;
    bool hides_private_links; /* their owner could not keep anyone out */
    _Atomic int64_t descriptors_left;
} Disk;

typedef struct Handle {
    Disk *disk;
    struct Handle *folder; /* nullptr for one that starts open */
    char *name;
    struct stat status; /* when it was first seen */
    struct statx_timestamp born;
    Guard guard;
    atomic_int descriptor; /* -1 until it stays open */
} Handle;

/* `path` is what the user named. Raises the program's limit on descriptors as far as it may. */
void disk_init(Disk *disk, const char *path, const RetroarcOptions *options);

/* For what `route` has reached under `name`. */
void handle_init(Handle *handle, Handle *folder, const char *name, const Route *route);
/* Takes the descriptor. */
void handle_init_open(Handle *handle, Disk *disk, RouteStep opened);
void handle_clear(Handle *handle);

/* A descriptor, until handle_release; a folder's is O_PATH. -1 after a failure. */
int handle_acquire(Handle *handle, const char *shown, RetroarcError *error);
void handle_release(const Handle *handle, int descriptor);

#endif
