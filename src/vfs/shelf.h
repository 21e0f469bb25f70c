/* The games that a folder's page can name without unpacking anything. */
#ifndef VFS_SHELF_H
#define VFS_SHELF_H

#include "vfs/node.h"

#include <jansson.h>

/*
 * An object with the `games` of a collection and of the packages in it, and its `subfolders` on
 * disk, whose own pages tell of theirs. Each game has a `title`, and the `folder` and `file` that
 * it is in. One of several files gives its largest, and `is_split`. In the collection itself it has
 * all its `parts`, and its own JavaScript is appended to `scripts`.
 */
json_t *shelf_describe(RetroarcNode *collection, GString *scripts);

#endif
