/* The list of files that a gallery shows. It comes from the tree, so it suits any format. */
#ifndef VFS_GALLERY_FILES_H
#define VFS_GALLERY_FILES_H

#include "vfs/node.h"

#define GALLERY_FILE "index.html"

/*
 * Writes a JSON array of all that is below `top`, for a Gallery's `files`. Without `go_inside` it
 * has only what is directly in `top`, and a folder's path ends with a slash.
 */
bool gallery_files_write(GString *out, RetroarcNode *top, bool go_inside, RetroarcError *error);

#endif
