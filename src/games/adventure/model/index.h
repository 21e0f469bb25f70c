/* Opens a game: finds its sections, zones and records, and reports what is wrong with them. */
#ifndef GAMES_ADVENTURE_MODEL_INDEX_H
#define GAMES_ADVENTURE_MODEL_INDEX_H

#include "games/adventure/model/game.h"
#include "io/entry.h"

/* `head` is all zeros if it could not be read. */
bool game_identify(const Source *source, const uint8_t *head, size_t size);

/* Appends the sections to `entries`. `encoding` may be NULL. */
Game *game_read(const Source *source, const char *encoding, Entries *entries, Problems *problems,
                RetroarcError *error);
void game_free(Game *game);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

#endif
