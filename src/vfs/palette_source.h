/* Palettes that come from outside the archive being read. */
#ifndef VFS_PALETTE_SOURCE_H
#define VFS_PALETTE_SOURCE_H

#include "vfs/tree.h"

/* Sets the tree's chosen colours from a picture in one of its archives, or else from a file. */
bool palette_choose(Retroarc *tree, const RetroarcOptions *options, RetroarcError *error);

/* Finds `picture` in a file called `archive`, in any letter case, in the tree's folder. The error's
 * code is ENOENT unless a read failed. */
bool palette_from_neighbour(const Retroarc *tree, const char *archive, const char *picture,
                            Palette *palette, Access *access, RetroarcError *error);

#endif
