/* A game's characters, and its whole set of tiles, as sprites that are packed already. */
#ifndef GAMES_ADVENTURE_SPRITES_H
#define GAMES_ADVENTURE_SPRITES_H

#include "export/sprite.h"
#include "games/adventure/reader.h"

/* Whether the character has frames, or may have but cannot be read. */
bool character_has_sprite(const Game *game, int id);

/* `name` gets the character's, or NULL. */
Sprite *character_sprite(const Game *game, int id, Colors colors, char **name);
/* The game must have tiles. */
Sprite *tileset_sprite(const Game *game, Colors colors);

#endif
