/* Opens a game: finds its sections and their records, and reports what is wrong with them. */
#ifndef GAMES_ADVENTURE_MODEL_INDEX_H
#define GAMES_ADVENTURE_MODEL_INDEX_H

#include "games/adventure/model/game.h"
#include "games/adventure/model/salvage/salvage.h"
#include "games/adventure/model/table.h"
#include "io/entry.h"

/* `head` is all zeros if it could not be read. */
bool game_identify(const Source *source, const uint8_t *head, size_t size);

/* Appends the sections to `entries`. `encoding` may be nullptr. */
Game *game_read(const Source *source, const char *encoding, Entries *entries, Problems *problems,
                RetroarcError *error);
void game_free(Game *game);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

/* The palette in the game's executable; the data file has none. */
Palette builtin_palette(Dialect dialect);

/*
 * `table` must have its layout. `expected` is how many ids there are, if another section tells, or
 * else NO_ID. Fails only for lack of memory.
 */
bool table_read(Table *table, Section section, Dialect dialect, size_t expected, Scanner *scanner,
                RetroarcError *error);

/* Whether this is a DTA's ZONE. Finding that out settles the game's dialect. */
bool section_is_dta_zones(const SectionScan *scan, const FoundSection *section);

/*
 * Goes through the file: lists every byte of it in `entries`, fills game->sections, settles the
 * dialect and indexes a DTA's zones.
 */
void sections_read(Scanner *scanner, Game *game, Entries *entries);

#endif
