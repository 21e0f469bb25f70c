/* The palette option. */
#ifndef VFS_PALETTE_CHOICE_H
#define VFS_PALETTE_CHOICE_H

#include "vfs/tree.h"

/* Sets the tree's chosen colours from a picture in one of its archives, or else from a file. */
bool palette_choose(Retroarc *tree, const RetroarcOptions *options, RetroarcError *error);

#endif
