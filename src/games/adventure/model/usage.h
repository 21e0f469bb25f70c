/* What refers to what: one index of the whole game, built on first use. */
#ifndef GAMES_ADVENTURE_MODEL_USAGE_H
#define GAMES_ADVENTURE_MODEL_USAGE_H

#include "games/adventure/model/reader.h"

typedef enum { USED_TILE, USED_SOUND, USED_CHARACTER, USED_KINDS } Used;
typedef enum { USER_ZONE, USER_SCRIPT, USER_CHARACTER, USER_PUZZLE, USER_KINDS } User;

/* Far more than any real room has; a file could otherwise ask for doors times zones. */
enum { MOST_WAYS_OUT = 64 };

typedef struct {
    const int *ids; /* rising */
    size_t count;
} IdList;

/* A way from one zone to another. */
typedef struct {
    const char *type; /* a hotspot's, or "script" */
    int x;            /* -1 for a script that does not depend on where the hero is */
    int y;
    int zone;
    int action; /* of a script; otherwise -1 */
} Exit;

typedef struct Usage Usage;

Usage *usage_new(const Game *game);
void usage_free(Usage *usage);

/* These fail the reader if what could not be read might have added to the answer. */

IdList usage_users(Reader *reader, Used used, int id, User user);
/*
 * Of Exit, for a zone that exists; nullptr if it has none. A door out is an exit to each zone that
 * has a door in.
 */
const GArray *usage_exits(Reader *reader, int zone);
/* The zones with an exit to this one, other than a door out. */
IdList usage_entered_from(Reader *reader, int zone);
/* The zones with a door in to this one, which its door out leads back to. */
IdList usage_outside_of(Reader *reader, int zone);

#endif
