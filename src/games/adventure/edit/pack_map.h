#ifndef GAMES_ADVENTURE_EDIT_PACK_MAP_H
#define GAMES_ADVENTURE_EDIT_PACK_MAP_H

#include "edit/job.h"
#include "games/adventure/model/game.h"

/*
 * Splices in a zone's tiles, hotspots and monsters from its map. Returns how many hotspots have an
 * `enabled` that the game will not follow.
 */
size_t pack_map(EditJob *job, const Game *game, const Edit *edit, const ZoneRecord *record);

#endif
