/*
 * A path, followed one name at a time. That shows every folder that a reader must get through, and
 * lets us stop at our own mount, where the daemon would wait for itself.
 */
#ifndef IO_ACCESS_ROUTE_H
#define IO_ACCESS_ROUTE_H

#include "base/error.h"

/* The mount point: the folder that the mount covers and, once it exists, the mount's device. */
typedef struct {
    dev_t covered_device;
    ino_t covered_inode;
    _Atomic dev_t device;
} OwnMount;

typedef struct {
    int descriptor; /* O_PATH */
    struct stat status;
} RouteStep;

/* Of RouteStep: the folders on the way, without the one that it starts from, and then the end. */
typedef GArray Route;

/* `avoid` may be nullptr. A path that leads into it fails with ELOOP. Errors name `shown`. */
Route *route_follow(int start, const char *path, const OwnMount *avoid, const char *shown,
                    RetroarcError *error);

static inline const RouteStep *route_step(const Route *route, size_t index)
{
    return &g_array_index(route, RouteStep, index);
}

static inline const RouteStep *route_end(const Route *route)
{
    return route_step(route, route->len - 1);
}

/* A path for calls that take no O_PATH descriptor. Free it. */
char *route_step_path(const RouteStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Route, g_array_unref)

#endif
