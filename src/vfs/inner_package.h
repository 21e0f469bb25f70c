/* Decides which zips and images inside a collection are worth showing as folders. */
#ifndef VFS_INNER_PACKAGE_H
#define VFS_INNER_PACKAGE_H

#include "io/container.h"
#include "vfs/tree.h"

/*
 * Sets member->folder if the file is a package whose members' names suggest a game. False if it is
 * not; the error's code is then EMEDIUMTYPE, unless it is a package that cannot be opened.
 */
bool inner_package_open(Retroarc *tree, Member *member, RetroarcError *error);

#endif
