#include "games/harry/model/actor.h"

#include "games/harry/model/story.h"

enum { HINT_FIELD = 47, LONGEST_HINT = ACTOR_SIZE - HINT_FIELD - 1 };

/* The types that have rules of their own. */
enum {
    FOOD = 10,
    HIDDEN_TILES = 15,
    DOOR = 34,
    INFO_DISK = 36,
    VENDING_MACHINE = 41,
    BONUS = 53,
    SECOND_DOOR = 67
};

#define LINE_BREAK "^"

static const struct {
    const char *name;
    uint8_t offset;
    uint8_t size;
    bool is_signed;
} FIELDS[] = {
    [ACTOR_TYPE] = {"type_id", 0, 1, false},
    [ACTOR_X] = {"x", 1, 2, true},
    [ACTOR_Y] = {"y", 3, 2, true},
    [ACTOR_SPEED_X] = {"speed_x", 7, 2, true},
    [ACTOR_SPEED_Y] = {"speed_y", 9, 2, true},
    [ACTOR_FRAME] = {"frame", 11, 2, false},
    [ACTOR_STATE] = {"state", 13, 1, false},
    [ACTOR_TRIGGER] = {"trigger", 14, 2, false},
    [ACTOR_MIRRORED] = {"mirrored", 16, 1, false},
    [ACTOR_HEALTH] = {"health", 18, 1, true},
    [ACTOR_WIDTH] = {"width", 31, 2, false},
    [ACTOR_HEIGHT] = {"height", 33, 2, false},
    [ACTOR_HIDDEN] = {"hidden", 35, 1, false},
    [ACTOR_VALUE_1] = {"value_1", 36, 2, true},
    [ACTOR_VALUE_1 + 1] = {"value_2", 38, 2, true},
    [ACTOR_VALUE_1 + 2] = {"value_3", 40, 2, true},
    [ACTOR_VALUE_1 + 3] = {"value_4", 42, 2, true},
    [ACTOR_VALUE_5] = {"value_5", 44, 2, true},
};

const char *actor_field_name(ActorField field)
{
    return FIELDS[field].name;
}

int actor_get(const Actor *actor, ActorField field)
{
    const uint8_t *bytes = actor->bytes + FIELDS[field].offset;
    const int range = 1 << (CHAR_BIT * FIELDS[field].size);
    const int value = FIELDS[field].size == 1 ? bytes[0] : little_u16(bytes);
    return FIELDS[field].is_signed && value >= range / 2 ? value - range : value;
}

bool actor_set(Actor *actor, ActorField field, int64_t value)
{
    for (size_t i = 0; i < FIELDS[field].size; i++)
        actor->bytes[FIELDS[field].offset + i] = (uint8_t)((uint64_t)value >> (CHAR_BIT * i));
    return actor_get(actor, field) == value;
}

/* The frame that is shown is `first` plus a field. */
typedef struct {
    ActorField field;
    int first;
} FrameRule;

static FrameRule frame_rule(const Actor *actor)
{
    switch (actor_get(actor, ACTOR_TYPE)) {
    case FOOD:
        return (FrameRule){ACTOR_VALUE_5, 235};
    case VENDING_MACHINE:
        return (FrameRule){ACTOR_VALUE_1, 323};
    case BONUS:
        return (FrameRule){ACTOR_VALUE_5, 239};
    default:
        return (FrameRule){ACTOR_FRAME, 0};
    }
}

int actor_shown_frame(const Actor *actor)
{
    const FrameRule rule = frame_rule(actor);
    return (uint16_t)(rule.first + actor_get(actor, rule.field));
}

bool actor_show_frame(Actor *actor, int64_t frame)
{
    const FrameRule rule = frame_rule(actor);
    return actor_set(actor, ACTOR_FRAME, frame) && actor_set(actor, rule.field, frame - rule.first);
}

int actor_left(const Actor *actor)
{
    return actor_get(actor, ACTOR_X) + (actor_get(actor, ACTOR_MIRRORED) != 0);
}

/* In state 0, a bonus hides itself. */
bool actor_is_hidden(const Actor *actor)
{
    return actor_get(actor, ACTOR_HIDDEN) != 0 ||
           (actor_get(actor, ACTOR_TYPE) == BONUS && actor_get(actor, ACTOR_STATE) == 0);
}

void actor_set_hidden(Actor *actor, bool is_hidden)
{
    actor_set(actor, ACTOR_HIDDEN, is_hidden);
    if (actor_get(actor, ACTOR_TYPE) == BONUS)
        actor_set(actor, ACTOR_STATE, !is_hidden);
}

bool actor_is_captive(const Actor *actor)
{
    const int type = actor_get(actor, ACTOR_TYPE);
    return type == 27 || type == 28 || type == 75;
}

bool actor_has_trigger(const Actor *actor)
{
    const int type = actor_get(actor, ACTOR_TYPE);
    return type == HIDDEN_TILES || type == BONUS || type == DOOR || type == SECOND_DOOR;
}

bool actor_has_hint(const Actor *actor)
{
    return actor_get(actor, ACTOR_TYPE) == INFO_DISK;
}

char *actor_hint(const Actor *actor)
{
    const uint8_t *field = actor->bytes + HINT_FIELD;
    return g_strdelimit(story_decode(field + 1, MIN(field[0], LONGEST_HINT)), LINE_BREAK, '\n');
}

bool actor_set_hint(Actor *actor, const char *hint, RetroarcError *error)
{
    g_autofree char *stored = g_strdelimit(g_strdup(hint), "\n", *LINE_BREAK);
    const size_t length = strlen(stored);
    for (size_t i = 0; i < length; i++)
        if (!g_ascii_isprint(stored[i]))
            return FAIL(error, EINVAL,
                        "the game's letters are those of ASCII, and its hint has others");
    if (length > LONGEST_HINT)
        return FAIL(error, EINVAL, "its hint has %zu letters, and %d fit", length, LONGEST_HINT);
    actor->bytes[HINT_FIELD] = (uint8_t)length;
    memcpy(actor->bytes + HINT_FIELD + 1, stored, length);
    return true;
}
