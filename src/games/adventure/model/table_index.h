/* Finds the records of a section that is a list. */
#ifndef GAMES_ADVENTURE_MODEL_TABLE_INDEX_H
#define GAMES_ADVENTURE_MODEL_TABLE_INDEX_H

#include "games/adventure/model/table.h"

/*
 * `table` must have its layout. `expected` is how many ids there are, if another section tells, or
 * else NO_ID. Fails only for lack of memory.
 */
bool table_read(Table *table, Section section, Dialect dialect, size_t expected, Scanner *scanner,
                RetroarcError *error);

#endif
