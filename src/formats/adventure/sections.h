#ifndef FORMATS_ADVENTURE_SECTIONS_H
#define FORMATS_ADVENTURE_SECTIONS_H

#include "formats/adventure/game.h"

/* Walks the container: lists the sections, settles the dialect and indexes the zones. */
void sections_read(Game *game, Entries *sections, Problems *problems);

#endif
