/*
 * The tiles that were read lately for drawing zones. A zone repeats a few dozen, and its neighbours
 * share most of them. A shelf has a fixed size, so memory does not grow with the number of tiles.
 */
#ifndef GAMES_ADVENTURE_TILE_SHELF_H
#define GAMES_ADVENTURE_TILE_SHELF_H

#include "games/adventure/game.h"

typedef struct TileShelf TileShelf;

/* For a Game's `shelves`. */
struct TileShelves *tile_shelves_new(void);
void tile_shelves_free(struct TileShelves *shelves);

/* A shelf for one thread alone, until it is given back. */
TileShelf *tile_shelf_borrow(const Game *game);
void tile_shelf_give_back(TileShelf *shelf);
/* The tile's flags and pixels, until the next call. For an id out of range, a clear tile's. */
const uint8_t *tile_shelf_fetch(TileShelf *shelf, uint16_t tile, RetroarcError *error);

#endif
