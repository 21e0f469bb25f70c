/* sprites/ and animations/. */
#ifndef GAMES_ADVENTURE_VIEWS_CHARACTER_FOLDERS_H
#define GAMES_ADVENTURE_VIEWS_CHARACTER_FOLDERS_H

#include "games/adventure/views/adventure.h"
#include "vfs/folder.h"

bool has_sprites(const Game *game);
bool fill_sprites(FolderBuilder *builder);

bool has_animations(const Adventure *adventure);
bool fill_animations(FolderBuilder *builder);

#endif
