/* tiles/ and tiles-by-kind/. */
#ifndef GAMES_ADVENTURE_VIEWS_TILE_FOLDERS_H
#define GAMES_ADVENTURE_VIEWS_TILE_FOLDERS_H

#include "vfs/folder.h"

bool fill_tiles(FolderBuilder *builder);
bool fill_kinds(FolderBuilder *builder);

#endif
