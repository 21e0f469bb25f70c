/* A zone's contents, read when they are needed. */
#ifndef GAMES_ADVENTURE_MODEL_ZONE_H
#define GAMES_ADVENTURE_MODEL_ZONE_H

#include "games/adventure/model/reader.h"

/* The name of a list in the exports, such as "required_items". */
const char *tile_list_name(TileList list);

/* Which of a zone's parts are wanted. A DAW keeps them apart, so a hole may spare some. */
typedef enum {
    ZONE_OBJECTS = 1,
    ZONE_TILE_LISTS = 2,
    ZONE_ACTIONS = 4,
    ZONE_ACTION_NAMES = 8,
    ZONE_ALL = 15
} ZoneParts;

/* Fails also if it is not known which tiles exist. */
Blob *zone_load_grid(const Game *game, const ZoneRecord *record, RetroarcError *error);

/* The tile at element `index` of a grid, or NO_ID for an empty cell or an id out of range. */
static inline uint16_t zone_grid_tile(const Game *game, const Blob *grid, size_t index)
{
    uint16_t tile = little_u16(grid->bytes + index * 2);
    return tile < game->tile_count ? tile : NO_ID;
}

/* Gives all that precedes a problem, but not the grid. Fails only if the file cannot be read. */
Zone *zone_load(const Game *game, const ZoneRecord *record, ZoneParts wanted, Problems *problems,
                RetroarcError *error);

/* Reports all that is wrong inside a zone. */
void zone_inspect(const Game *game, const ZoneRecord *record, Problems *problems);

/* The name of a zone's file: "093" and the extension. Free it. */
char *zone_file_name(const Game *game, unsigned zone, const char *extension);

void zone_free(Zone *zone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zone, zone_free)

#endif
