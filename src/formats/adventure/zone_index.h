/* Fills game->zones from the zones' headers alone. */
#ifndef FORMATS_ADVENTURE_ZONE_INDEX_H
#define FORMATS_ADVENTURE_ZONE_INDEX_H

#include "formats/adventure/game.h"
#include "formats/adventure/scanner.h"

/* A DTA's ZONE has no size, so this returns its body. That runs past the file if it is cut. */
Span zone_index_dta(Scanner *scanner, Game *game, uint64_t body_offset);

void zone_index_daw(Scanner *scanner, Game *game, const Entry *section);

#endif
