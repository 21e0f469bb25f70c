/* Finds out what the user has named, and makes it the root of a tree. */
#ifndef VFS_OPEN_H
#define VFS_OPEN_H

#include "vfs/format.h"

/* retroarc_open, for these formats. The list ends with NULL. */
Retroarc *tree_open(const char *path, const RetroarcOptions *options, const Format *const *formats,
                    RetroarcError *error);

#endif
