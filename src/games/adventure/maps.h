/* Zones as Tiled maps, and the tileset that they share. */
#ifndef GAMES_ADVENTURE_MAPS_H
#define GAMES_ADVENTURE_MAPS_H

#include "export/sprite.h"
#include "games/adventure/game.h"

#define TILESET_FILE "tileset.tsj"
#define TILESET_IMAGE "tileset.png"

enum { HOTSPOT_LAYER = ZONE_LAYERS, MONSTER_LAYER, MAP_LAYERS };

const char *map_layer_name(size_t layer);

/* `tiles` is every tile, packed in a grid; NULL if the game has none. */
bool map_write(GString *out, const Game *game, const ZoneRecord *record, const Sprite *tiles,
               RetroarcError *error);
bool map_write_tileset(GString *out, const Game *game, const Sprite *tiles, RetroarcError *error);

#endif
