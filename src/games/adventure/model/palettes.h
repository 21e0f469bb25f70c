#ifndef GAMES_ADVENTURE_MODEL_PALETTES_H
#define GAMES_ADVENTURE_MODEL_PALETTES_H

#include "games/adventure/model/game.h"

/* The palette in the game's executable; the data file has none. */
Palette builtin_palette(Dialect dialect);

#endif
