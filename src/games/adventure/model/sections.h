#ifndef GAMES_ADVENTURE_MODEL_SECTIONS_H
#define GAMES_ADVENTURE_MODEL_SECTIONS_H

#include "games/adventure/model/game.h"
#include "io/entry.h"

/*
 * Walks the file: lists every byte of it in `entries`, fills game->sections, settles the dialect
 * and indexes a DTA's zones.
 */
void sections_read(Scanner *scanner, Game *game, Entries *entries);

#endif
