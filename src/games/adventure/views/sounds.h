/* sounds/: a DTA or DAW only names its sounds, and the files lie beside it or in sfx/ there. */
#ifndef GAMES_ADVENTURE_VIEWS_SOUNDS_H
#define GAMES_ADVENTURE_VIEWS_SOUNDS_H

#include "games/adventure/model/reader.h"
#include "io/container.h"
#include "vfs/files.h"

/* Whether any is found, or may be but for a read error. */
bool sounds_exist(const Game *game, Container *neighbours);

/* Who may know which sounds there are. */
Access sounds_access(Container *neighbours);

bool sounds_fill(FolderBuilder *builder, const Game *game, Container *neighbours);

#endif
