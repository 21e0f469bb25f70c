/* A creature's colours are right only in its own levels, so each frame of an HSB gets its own. */
#ifndef GAMES_HARRY_CREATURE_COLORS_H
#define GAMES_HARRY_CREATURE_COLORS_H

#include "games/harry/library.h"

/* The sprite's own colours must be set; they are for the frames that no level tells of. */
void creature_colors_assign(Library library, Sprite *sprite);

#endif
