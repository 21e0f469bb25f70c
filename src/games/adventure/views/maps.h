/* Zones as Tiled maps, and the tileset that they share. */
#ifndef GAMES_ADVENTURE_VIEWS_MAPS_H
#define GAMES_ADVENTURE_VIEWS_MAPS_H

#include "formats/sheets/sprite.h"
#include "games/adventure/model/game.h"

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

const char *map_layer_name(size_t layer);

/* `tiles` is every tile, laid out in a grid; NULL if the game has none. */
bool map_write(GString *out, const Game *game, const ZoneRecord *record, const Sprite *tiles,
               RetroarcError *error);
bool map_write_tileset(GString *out, const Game *game, const Sprite *tiles, RetroarcError *error);

#endif
