/* The flags of a game's tiles, which lie a kilobyte apart and so are read on first use. */
#ifndef GAMES_ADVENTURE_MODEL_TILE_FLAGS_H
#define GAMES_ADVENTURE_MODEL_TILE_FLAGS_H

#include "games/adventure/model/game.h"

/* Free it with g_free. */
struct TileFlags *tile_flags_new(size_t tile_count);

bool tile_flags_read(const Game *game, size_t tile, uint32_t *flags, RetroarcError *error);

#endif
