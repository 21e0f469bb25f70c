/* Fills game->zones from the zones' headers alone. */
#ifndef GAMES_ADVENTURE_MODEL_ZONE_INDEX_H
#define GAMES_ADVENTURE_MODEL_ZONE_INDEX_H

#include "games/adventure/model/game.h"

enum { DAW_ZONE_HEADER_SIZE = 16 };

/*
 * A DTA's ZONE has no size, so this returns its body. That runs past the file if it is cut.
 * `has_count` is false if the count at its start was lost with its tag.
 */
Span zone_index_dta(Scanner *scanner, Game *game, uint64_t body_offset, bool has_count);

/* A DAW's ZONE is a table of blocks: the first passes over one, the second indexes the table. */
void zone_skip_daw_block(Cursor *cursor, Dialect dialect, Tag tag);
void zone_index_daw(Game *game, Problems *problems);

#endif
