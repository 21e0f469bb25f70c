/* Fills game->zones from the zones' headers alone. */
#ifndef GAMES_ADVENTURE_MODEL_ZONE_INDEX_H
#define GAMES_ADVENTURE_MODEL_ZONE_INDEX_H

#include "games/adventure/model/game.h"

/*
 * A DTA's ZONE has no size, so this returns its body. That runs past the file if it is cut.
 * `has_count` is false if the count at its start was lost with its tag.
 */
Span zone_index_dta(Scanner *scanner, Game *game, uint64_t body_offset, bool has_count);
/* A DAW's ZONE is a table, which has been read. */
void zone_index_daw(Game *game, Problems *problems);

/* The bytes at `offset` as a DTA's zone, which ends where it says. */
ZoneRecord zone_index_peek(Scanner *scanner, uint64_t offset);
void zone_index_put(Game *game, ZoneRecord zone, unsigned id, RecordState state);

static inline bool zone_is_tagged(const ZoneRecord *zone)
{
    return memcmp(zone->header.tag, "IZON", TAG_SIZE) == 0;
}

#endif
