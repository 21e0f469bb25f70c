/* The pictures of a DTA or DAW. */
#ifndef RENDER_GAME_PICTURES_H
#define RENDER_GAME_PICTURES_H

#include "formats/adventure/game.h"
#include "render/picture.h"

Picture startup_picture(const Game *game);
Picture tile_picture(const Game *game, uint32_t tile);
Picture zone_picture(const Game *game, const ZoneRecord *zone);

#endif
