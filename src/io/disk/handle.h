/*
 * A file or folder on disk that is open only when it has to be, so that a collection of any size
 * needs few descriptors. It is opened again by name, and must then be the same one.
 */
#ifndef IO_DISK_HANDLE_H
#define IO_DISK_HANDLE_H

#include "io/access/guard.h"

#include <pthread.h>
#include <stdatomic.h>

/* What all the handles of one tree share. */
typedef struct {
    Audience audience;
    bool hides_private_links; /* their owner could not keep anyone out */

    pthread_mutex_t lock;
    GQueue idle; /* open but not in use, the most recent first */
    size_t most_idle;
    size_t keeps_left;
} Disk;

typedef struct Handle {
    Disk *disk;
    struct Handle *folder; /* NULL for one that is never closed */
    char *name;
    struct stat status; /* when it was first seen */
    struct statx_timestamp born;
    atomic_bool is_kept; /* open for good */
    Guard guard;

    /* Under the disk's lock. */
    int descriptor; /* -1 while it is closed */
    unsigned users;
    GList link;
} Handle;

/* `path` is what the user named. */
void disk_init(Disk *disk, const char *path, const RetroarcOptions *options);

/* For what `route` has reached under `name`. It starts closed. */
void handle_init(Handle *handle, Handle *folder, const char *name, const Route *route);
/* Takes the descriptor, and keeps it. */
void handle_init_kept(Handle *handle, Disk *disk, RouteStep opened);
void handle_clear(Handle *handle);

/* The descriptor, until handle_release; a folder's is O_PATH. -1 after a failure. */
int handle_acquire(Handle *handle, const char *shown, RetroarcError *error);
void handle_release(Handle *handle);

/* Keeps it open for good, so that it outlives its name, while the share of descriptors lasts. */
void handle_keep(Handle *handle);
void handle_close_if_idle(Handle *handle);

#endif
