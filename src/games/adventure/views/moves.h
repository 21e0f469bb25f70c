/* Which of a character's frames make a walk, an attack, a loop or a turn. */
#ifndef GAMES_ADVENTURE_VIEWS_MOVES_H
#define GAMES_ADVENTURE_VIEWS_MOVES_H

#include "formats/sheets/animation.h"
#include "games/adventure/model/records.h"

/*
 * Adds the sprite's sequences. `frames` has the sprite's frame for each of the character's, or
 * NO_FRAME. `animations` gets each Animation, unless it is NULL.
 */
void moves_add(Sprite *sprite, const Character *character, const uint32_t frames[CHARACTER_FRAMES],
               GArray *animations);

#endif
