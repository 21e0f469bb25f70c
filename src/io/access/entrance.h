/* The access of a file that the user named, for the top of the tree. */
#ifndef IO_ACCESS_ENTRANCE_H
#define IO_ACCESS_ENTRANCE_H

#include "io/access/guard.h"

/*
 * `status` is that of the file or folder as it was opened, which `path` must still lead to.
 * `guard`, which may be NULL, gets the gates on the way.
 */
RouteAccess entrance_access(const char *path, const struct stat *status,
                            const RetroarcOptions *options, Guard *guard);

#endif
