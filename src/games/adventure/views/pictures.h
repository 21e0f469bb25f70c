/* The pictures of a DTA or DAW. */
#ifndef GAMES_ADVENTURE_VIEWS_PICTURES_H
#define GAMES_ADVENTURE_VIEWS_PICTURES_H

#include "formats/picture.h"
#include "games/adventure/model/game.h"

Picture startup_picture(const Game *game);
Picture tile_picture(const Game *game, uint32_t tile);
/* Draws the tile that is the picture's item. */
bool tile_draw(const Picture *picture, Canvas *canvas, RetroarcError *error);
Picture zone_picture(const Game *game, const ZoneRecord *zone);

#endif
