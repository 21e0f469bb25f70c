/*
 * data/gallery/: what gallery.js loads. It is kept out of index.html so that listing the top of the
 * tree stays quick, and it is JavaScript because a page on a disk may not read JSON.
 */
#ifndef GAMES_ADVENTURE_VIEWS_GALLERY_DATA_H
#define GAMES_ADVENTURE_VIEWS_GALLERY_DATA_H

#include "vfs/folder.h"

extern const unsigned char ADVENTURE_GALLERY_SCRIPT[];

/* The builder's subject is an Adventure. */
bool fill_gallery_data(FolderBuilder *builder);

#endif
