/* sounds/: a DTA or DAW only names its sounds, and the files lie beside it or in sfx/ there. */
#ifndef GAMES_ADVENTURE_VIEWS_SOUNDS_H
#define GAMES_ADVENTURE_VIEWS_SOUNDS_H

#include "games/adventure/model/reader.h"
#include "vfs/game_folder.h"

/* Whether any is found, or may be but for a read error. */
bool sounds_exist(const Archive *archive, const Game *game);
bool sounds_fill(FolderBuilder *builder, const Archive *archive, const Game *game);

#endif
