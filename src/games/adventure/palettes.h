#ifndef GAMES_ADVENTURE_PALETTES_H
#define GAMES_ADVENTURE_PALETTES_H

#include "games/adventure/game.h"

/* The palette in the game's executable; the data file has none. */
Palette builtin_palette(Dialect dialect);

#endif
