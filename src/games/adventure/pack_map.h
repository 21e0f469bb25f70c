#ifndef GAMES_ADVENTURE_PACK_MAP_H
#define GAMES_ADVENTURE_PACK_MAP_H

#include "games/adventure/game.h"
#include "vfs/packing_job.h"

/*
 * Splices in a zone's tiles, hotspots and monsters from its map. Returns how many hotspots have an
 * `enabled` that the game will not follow.
 */
size_t pack_map(PackingJob *job, const Game *game, const Edit *edit, const ZoneRecord *record);

#endif
