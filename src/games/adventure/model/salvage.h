/* Recovers a section whose header is lost, from the bytes between its neighbours. */
#ifndef GAMES_ADVENTURE_MODEL_SALVAGE_H
#define GAMES_ADVENTURE_MODEL_SALVAGE_H

#include "games/adventure/model/game.h"
#include "io/entry.h"

/* Bytes at which no section starts. */
typedef struct {
    Span span;
    Tag before;
    Tag after;       /* TAG_UNKNOWN at the end of the file */
    bool unreadable; /* it starts in a hole, rather than with damage */
} Gap;

void salvage_gap(Scanner *scanner, Game *game, Entries *entries, Gap gap);

#endif
