#ifndef VFS_LAYOUTS_H
#define VFS_LAYOUTS_H

#include "vfs/archive.h"

extern const Layout SB0_LAYOUT;
extern const Layout LONE_HSI_LAYOUT;
extern const Layout LONE_SPR_LAYOUT;
extern const Layout ADVENTURE_LAYOUT;

#endif
