/* The pictures of a DTA or DAW. */
#ifndef GAMES_ADVENTURE_VIEWS_PICTURES_H
#define GAMES_ADVENTURE_VIEWS_PICTURES_H

#include "formats/picture.h"
#include "games/adventure/model/game.h"
#include "games/adventure/model/reader.h"

Picture startup_picture(const Game *game);
Picture tile_picture(const Game *game, uint32_t tile);
/* Draws the tile that is the picture's item. */
bool tile_draw(const Picture *picture, Canvas *canvas, RetroarcError *error);
Picture zone_picture(const Game *game, const ZoneRecord *zone);

/* Yoda Stories' default. Indiana Jones' is not known, and gets the same. */
enum { TICK_MILLISECONDS = 140 };

bool cycles_turn_index(Dialect dialect, uint8_t index);

/* Reads the tile. *picture becomes one period of it, with no frames if nothing in it cycles. */
bool cycles_tile_picture(const Game *game, uint32_t tile, Picture *picture, RetroarcError *error);

bool cycles_write(GString *out, Reader *reader);

#endif
