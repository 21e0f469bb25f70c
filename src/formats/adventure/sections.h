#ifndef FORMATS_ADVENTURE_SECTIONS_H
#define FORMATS_ADVENTURE_SECTIONS_H

#include "formats/adventure/game.h"
#include "formats/entry.h"

/*
 * Walks the file: lists every byte of it in `entries`, fills game->sections, settles the dialect
 * and indexes a DTA's zones.
 */
void sections_read(Scanner *scanner, Game *game, Entries *entries);

#endif
