/*
 * The tiles that were read lately for drawing zones. A zone repeats a few dozen, and its neighbours
 * share most of them. There is room for a fixed number, however many the game has.
 */
#ifndef GAMES_ADVENTURE_MODEL_RECENT_TILES_H
#define GAMES_ADVENTURE_MODEL_RECENT_TILES_H

#include "games/adventure/model/game.h"

typedef struct RecentTiles RecentTiles;

/* A game's RecentTiles that no thread is using. */
struct TilePool *tile_pool_new(void);
void tile_pool_free(struct TilePool *pool);

/* For one thread alone, until it is given back. */
RecentTiles *recent_tiles_borrow(const Game *game);
void recent_tiles_give_back(RecentTiles *recent);
/* The tile's flags and pixels, until the next call. For an id out of range, a clear tile's. */
const uint8_t *recent_tiles_fetch(RecentTiles *recent, uint16_t tile, RetroarcError *error);

#endif
