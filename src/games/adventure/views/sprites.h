/* A game's characters, and sets of its tiles, as sprites with their sheets laid out. */
#ifndef GAMES_ADVENTURE_VIEWS_SPRITES_H
#define GAMES_ADVENTURE_VIEWS_SPRITES_H

#include "formats/sheets/sprite.h"
#include "games/adventure/model/reader.h"
#include "games/adventure/model/records.h"

/* Whether the character has frames, or may have but cannot be read. */
bool character_has_sprite(const Game *game, int id);

/* With its stem and its sequences. `animations` gets each Animation, unless it is nullptr. */
Sprite *character_sprite(const Game *game, int id, Colors colors, GArray *animations);

/* The game must have tiles. */
Sprite *tileset_sprite(const Game *game, Colors colors);

/* Adds a tile to a sprite, and takes `file_name`. */
Frame *sprite_add_tile(Sprite *sprite, char *file_name, const Game *game, size_t tile);

/* "0512.png", or with `name`, which is consumed, "0512-Blaster.png". */
char *tile_file_name(const Game *game, uint32_t tile, char *name);

/*
 * Adds the sprite's sequences. `frames` has the sprite's frame for each of the character's, or
 * NO_FRAME. `animations` gets each Animation, unless it is nullptr.
 */
void moves_add(Sprite *sprite, const Character *character, const uint32_t frames[CHARACTER_FRAMES],
               GArray *animations);

#endif
