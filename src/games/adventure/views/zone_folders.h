/* The folders that have a file for each zone. */
#ifndef GAMES_ADVENTURE_VIEWS_ZONE_FOLDERS_H
#define GAMES_ADVENTURE_VIEWS_ZONE_FOLDERS_H

#include "games/adventure/views/adventure.h"
#include "vfs/folder.h"

typedef enum { VIEW_PICTURE, VIEW_MAP, VIEW_SCRIPT, VIEW_SCRIPT_JSON } ZoneView;

bool has_zones(const Game *game);

/* The builder's item is a ZoneView. */
bool fill_zones(FolderBuilder *builder);

#endif
