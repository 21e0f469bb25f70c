/*
 * The kernel remembers the modes that a mount has shown, so they cannot follow a later chmod. A
 * guard holds the gates that those modes stand for. After each reading from the disk it checks that
 * no other gate has appeared on the way to the file.
 */
#ifndef IO_ACCESS_GUARD_H
#define IO_ACCESS_GUARD_H

#include "io/access/access.h"

#include <pthread.h>

/* What all the guards of one tree share. */
typedef struct {
    bool is_shared; /* other users see the tree; if not, guards do nothing */
    OwnMount mount;
    char *mount_point;    /* nullptr if there is none */
    int covered;          /* the folder that the mount hides, or -1 */
    char *passed;         /* a real path whose folders keep no reader of the tree out */
    pthread_mutex_t lock; /* over every guard's gates */
} Audience;

typedef struct Guard {
    Audience *audience;
    const struct Guard *outer; /* of the folder that readers come through, or nullptr */
    GArray *gates;
} Guard;

/* `path` is what the user named. */
void audience_init(Audience *audience, const char *path, const RetroarcOptions *options);
void audience_clear(Audience *audience);

/* Follows a real path, but not through the folders that it has in common with `passed`. */
Route *route_beyond(const char *path, const char *passed, const OwnMount *avoid,
                    RetroarcError *error);

/* Notes that the tree's modes keep out all whom this route does. */
void guard_add_route(Guard *guard, const Route *route);
void guard_clear(Guard *guard);
/*
 * Fails with EACCES unless all who can reach the open file or folder through the tree could read it
 * directly now. `needed` is as for confirm_needs, and `found` is its status when it was first seen.
 */
bool guard_check(const Guard *guard, int descriptor, mode_t needed, const struct stat *found,
                 const char *shown, RetroarcError *error);

/*
 * `status` is that of the file or folder as it was opened, which `path` must still lead to.
 * `guard`, which may be nullptr, gets the gates on the way.
 */
RouteAccess entrance_access(const char *path, const struct stat *status,
                            const RetroarcOptions *options, Guard *guard);

#endif
