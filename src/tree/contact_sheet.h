#ifndef TREE_CONTACT_SHEET_H
#define TREE_CONTACT_SHEET_H

#include "tree/node.h"

#define GALLERY_FILE "index.html"

/* The gallery of every picture and sound below `top`. It walks the tree, so it suits any format. */
bool contact_sheet_write(GString *out, const char *title, RetroarcNode *top, RetroarcError *error);

#endif
