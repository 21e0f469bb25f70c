/* Maps and their tileset in the JSON forms of the Tiled editor. */
#ifndef GAMES_ADVENTURE_MAPS_H
#define GAMES_ADVENTURE_MAPS_H

#include "export/sprite.h"
#include "games/adventure/game.h"

#define TILESET_FILE "tileset.tsj"
#define TILESET_IMAGE "tileset.png"

bool tiled_write_map(GString *out, const Game *game, const ZoneRecord *record,
                     RetroarcError *error);

/* `tiles` is every tile, packed in a grid. */
bool tiled_write_tileset(GString *out, const Game *game, const Sprite *tiles, RetroarcError *error);

#endif
