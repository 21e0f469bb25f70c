/* Chooses a palette for sprites and tiles, which have none: docs/formats/halloween-harry.md. */
#ifndef GAMES_HARRY_COLORS_H
#define GAMES_HARRY_COLORS_H

#include "games/harry/library.h"

/* Gives the sprite of a loaded asset its colours. */
void colors_assign(Library library, const Asset *asset);

/* Whether all sprites will be grey for want of a palette. */
bool colors_are_missing(Library library);

#endif
