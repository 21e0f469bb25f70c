/* A game's characters, and its whole set of tiles, as sprites that are packed already. */
#ifndef RENDER_GAME_SPRITES_H
#define RENDER_GAME_SPRITES_H

#include "formats/adventure/game.h"
#include "render/sprite.h"

bool character_has_frames(const Game *game, const Character *character);

/* `flags` is game_tile_flags. The character must have frames, and the game tiles. */
Sprite *character_sprite(const Game *game, const uint32_t *flags, Colors colors,
                         const Character *character);
Sprite *tileset_sprite(const Game *game, const uint32_t *flags, Colors colors);

#endif
