#ifndef VFS_NEIGHBOUR_H
#define VFS_NEIGHBOUR_H

#include "vfs/tree.h"

/*
 * Opens a file in the tree's folder, and says who may read it. The error's code is EMEDIUMTYPE for
 * what is not a regular file, and for a link that leads nowhere or into the mount.
 */
Source *neighbour_open(const Retroarc *tree, const char *name, const char *path,
                       RouteAccess *access, RetroarcError *error);

#endif
