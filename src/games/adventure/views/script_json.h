#ifndef GAMES_ADVENTURE_VIEWS_SCRIPT_JSON_H
#define GAMES_ADVENTURE_VIEWS_SCRIPT_JSON_H

#include "games/adventure/model/game.h"

/* A zone's actions for programs: the same steps as script_write gives, one action to a line. */
bool script_json_write(GString *out, const Game *game, const ZoneRecord *record,
                       RetroarcError *error);

#endif
