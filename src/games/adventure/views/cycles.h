/* The games animate water, fire and lights by turning ranges of the palette. */
#ifndef GAMES_ADVENTURE_VIEWS_CYCLES_H
#define GAMES_ADVENTURE_VIEWS_CYCLES_H

#include "formats/picture.h"
#include "games/adventure/model/reader.h"

/* Yoda Stories' default. Indiana Jones' is not known, and gets the same. */
enum { TICK_MILLISECONDS = 140 };

bool cycles_turn_index(Dialect dialect, uint8_t index);

/* Reads the tile. *picture becomes one period of it, with no frames if nothing in it cycles. */
bool cycles_tile_picture(const Game *game, uint32_t tile, Picture *picture, RetroarcError *error);

bool cycles_write(GString *out, Reader *reader);

#endif
