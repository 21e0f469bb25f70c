#ifndef FORMATS_ADVENTURE_PALETTES_H
#define FORMATS_ADVENTURE_PALETTES_H

#include "formats/adventure/game.h"

/* The palette in the game's executable; the data file has none. */
Palette builtin_palette(Dialect dialect);

#endif
