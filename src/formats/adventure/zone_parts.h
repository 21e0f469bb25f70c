#ifndef FORMATS_ADVENTURE_ZONE_PARTS_H
#define FORMATS_ADVENTURE_ZONE_PARTS_H

#include "formats/adventure/game.h"

/* A DAW spreads each zone over eight more sections; this finds every zone's share of them. */
void zone_parts_locate(Game *game, Problems *problems);

#endif
