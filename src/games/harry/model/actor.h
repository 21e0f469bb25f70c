/* An actor: a creature, an item or a trigger in a level. */
#ifndef GAMES_HARRY_MODEL_ACTOR_H
#define GAMES_HARRY_MODEL_ACTOR_H

#include "base/cursor.h"
#include "base/error.h"

enum {
    ACTOR_SIZE = 128,
    MOST_ACTORS = 110, /* that the game has room for */
    EMPTY_SLOT = 0,    /* as a type */
    NO_ACTOR_FRAME = 0xFFFF,
};

/* The record as it is stored, so that the bytes which we do not understand are kept. */
typedef struct {
    uint8_t bytes[ACTOR_SIZE];
} Actor;

typedef enum {
    ACTOR_TYPE,
    ACTOR_SPEED_X,
    ACTOR_SPEED_Y,
    ACTOR_STATE,
    ACTOR_HEALTH,
    ACTOR_VALUE_1, /* what these five mean depends on the type */
    ACTOR_VALUE_5 = ACTOR_VALUE_1 + 4,
    ACTOR_LAST_PLAIN_PROPERTY = ACTOR_VALUE_5, /* a map shows the rest in ways of their own */
    ACTOR_FRAME,
    ACTOR_TRIGGER,
    ACTOR_LAST_PROPERTY = ACTOR_TRIGGER,
    ACTOR_X,
    ACTOR_Y,
    ACTOR_MIRRORED,
    ACTOR_WIDTH,
    ACTOR_HEIGHT,
    ACTOR_HIDDEN,
} ActorField;

const char *actor_field_name(ActorField field);
int actor_get(const Actor *actor, ActorField field);
/* False if the value does not fit. */
bool actor_set(Actor *actor, ActorField field, int64_t value);

/* The frame that the game draws, which for some types follows from one of their values. */
int actor_shown_frame(const Actor *actor);
bool actor_show_frame(Actor *actor, int64_t frame);
/* Of that frame. The game draws a mirrored one a pixel further right. */
int actor_left(const Actor *actor);

bool actor_is_hidden(const Actor *actor);
void actor_set_hidden(Actor *actor, bool is_hidden);

bool actor_is_captive(const Actor *actor);
/* Whether ACTOR_TRIGGER counts: the number, from 1, of the actor that sets this one off. */
bool actor_has_trigger(const Actor *actor);

bool actor_has_hint(const Actor *actor);
/* In UTF-8, with its line breaks. Free it. */
char *actor_hint(const Actor *actor);
/* An error gives only the cause. */
bool actor_set_hint(Actor *actor, const char *hint, RetroarcError *error);

#endif
