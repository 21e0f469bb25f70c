#ifndef FORMATS_ADVENTURE_CATALOG_H
#define FORMATS_ADVENTURE_CATALOG_H

#include "formats/adventure/game.h"

/* Reads all but the zones: where the pictures are, sounds, puzzles, characters and names. */
void catalog_read(Game *game, Problems *problems);

#endif
