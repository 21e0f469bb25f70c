/* Zones as Tiled maps, and the tileset that they share. */
#ifndef GAMES_ADVENTURE_VIEWS_MAPS_H
#define GAMES_ADVENTURE_VIEWS_MAPS_H

#include "formats/json.h"
#include "formats/sheets/sprite.h"
#include "games/adventure/model/game.h"
#include "games/adventure/model/zone.h"

#define TILESET_STEM "tileset"
#define TILESET_FILE TILESET_STEM ".tsj"
#define TILESET_IMAGE TILESET_STEM ".png"

enum { HOTSPOT_LAYER = ZONE_LAYERS, MONSTER_LAYER, MAP_LAYERS };

/* A tile's properties in a tileset that say yes or no. */
typedef struct {
    const char *name;
    bool (*holds)(uint32_t flags);
} TileProperty;

enum { TILE_PROPERTY_COUNT = 3 };
extern const TileProperty TILE_PROPERTIES[TILE_PROPERTY_COUNT];

extern const char *const ZONE_MAP_LAYERS[MAP_LAYERS];

/* `tiles` is every tile, laid out in a grid; nullptr if the game has none. */
bool map_write(GString *out, const Game *game, const ZoneRecord *record, const Sprite *tiles,
               RetroarcError *error);
bool map_write_tileset(GString *out, const Game *game, const Sprite *tiles, RetroarcError *error);

/* A monster's `loot` property, if it drops the zone's reward. */
#define LOOT_IS_REWARD "reward item"

/* Each returns an array. Object ids count from 1 through the hotspots, then the monsters. */
json_t *map_hotspots(Reader *reader, const ZoneRecord *record, const Zone *zone);
json_t *map_monsters(Reader *reader, const Zone *zone);
json_t *map_zone_properties(Reader *reader, const ZoneRecord *record, const Zone *zone);

/* "1,2 3,4 5,6 7,8", or "" if they are not used. Free it. */
char *monster_waypoints(const Monster *monster);

/* The tile that the game shows for a character to begin with, or -1. */
int character_first_tile(Reader *reader, int id);

#endif
