#ifndef GAMES_ADVENTURE_VIEWS_SCRIPT_H
#define GAMES_ADVENTURE_VIEWS_SCRIPT_H

#include "games/adventure/model/game.h"

/* A zone's actions as text to read and to search. */
bool script_write(GString *out, const Game *game, const ZoneRecord *record, RetroarcError *error);

#endif
