/* What the types of actor are, and which frames of the HSB each has. Only the game's program knows.
 */
#ifndef GAMES_HARRY_MODEL_CREATURES_H
#define GAMES_HARRY_MODEL_CREATURES_H

#include "formats/sheets/sprite.h"

enum { MOST_RUNS = 4 };

typedef struct {
    const char *name;
    uint16_t first;
    uint16_t last;
    uint8_t step;   /* the game's frames for each of these; 0 if that is not known */
    bool goes_back; /* to the first, through those between */
} Run;

typedef struct {
    const char *name;
    uint8_t types[2]; /* 0 for none */
    uint8_t partner;  /* a type whose frames or colours it shares, or 0 */
    uint16_t first;   /* of its frames; both are 0 if it has none */
    uint16_t last;
    uint8_t size[2]; /* of the first */
    Run runs[MOST_RUNS];
} Creature;

extern const Creature CREATURES[];
extern const size_t CREATURE_COUNT;

/* nullptr for a type that is not known. */
const Creature *creature_of_type(uint8_t type);
/* "zombie man" for "zombie-man". Free it. */
char *creature_title(const Creature *creature);

/* Whether the table describes these frames. */
bool creatures_fit(const Sprite *frames);
/* Whether they include this one's. A release may have a dot in place of what it does not need. */
bool creature_is_in(const Creature *creature, const Sprite *frames);

/* Adds each run as a sequence, such as "zombie-man/walk". */
void creatures_add_sequences(Sprite *frames);
/* The place of that sequence, or NO_FRAME. */
uint32_t run_sequence(const Creature *creature, const Run *run, const Sprite *frames);
uint16_t run_milliseconds(const Run *run);

#endif
