/* A game's tiles, which are all read when the first is needed. */
#ifndef GAMES_ADVENTURE_MODEL_TILES_H
#define GAMES_ADVENTURE_MODEL_TILES_H

#include "games/adventure/model/game.h"

struct Tiles *tiles_new(void);
void tiles_free(struct Tiles *tiles);
/* The tile's flags and then its pixels. For an id out of range, those of a clear tile. */
const uint8_t *tiles_record(const Game *game, size_t tile, RetroarcError *error);

#endif
