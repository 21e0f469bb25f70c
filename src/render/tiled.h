/* Maps and their tileset in the JSON forms of the Tiled editor. */
#ifndef RENDER_TILED_H
#define RENDER_TILED_H

#include "formats/adventure/game.h"
#include "render/sprite.h"

#define TILESET_FILE "tileset.tsj"
#define TILESET_IMAGE "tileset.png"

bool tiled_write_map(GString *out, const Game *game, const ZoneRecord *record,
                     RetroarcError *error);

/* `tiles` is every tile, packed in a grid. */
bool tiled_write_tileset(GString *out, const Game *game, const Sprite *tiles, RetroarcError *error);

/* The name of a zone's file: "093" and the extension. Free it. */
char *zone_file_name(const Game *game, unsigned zone, const char *extension);

#endif
