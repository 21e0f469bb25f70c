#ifndef GAMES_ADVENTURE_MODEL_SECTIONS_H
#define GAMES_ADVENTURE_MODEL_SECTIONS_H

#include "games/adventure/model/salvage/salvage.h"

/* Whether this is a DTA's ZONE. Finding that out settles the game's dialect. */
bool section_is_dta_zones(const SectionScan *scan, const FoundSection *section);

/*
 * Goes through the file: lists every byte of it in `entries`, fills game->sections, settles the
 * dialect and indexes a DTA's zones.
 */
void sections_read(Scanner *scanner, Game *game, Entries *entries);

#endif
