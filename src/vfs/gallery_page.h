#ifndef VFS_GALLERY_PAGE_H
#define VFS_GALLERY_PAGE_H

#include "vfs/node.h"

#define GALLERY_FILE "index.html"

/* The gallery of every picture and sound below `top`. It walks the tree, so it suits any format. */
bool gallery_page_write(GString *out, const char *title, RetroarcNode *top,
                        const GPtrArray *raw_sounds, RetroarcError *error);

#endif
