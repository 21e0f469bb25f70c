#ifndef RENDER_SCRIPT_H
#define RENDER_SCRIPT_H

#include "formats/adventure/game.h"

/* A zone's actions as text to read and to search. */
bool script_write(GString *out, const Game *game, const ZoneRecord *record, RetroarcError *error);

#endif
