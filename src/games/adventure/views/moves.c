/* Which of a character's frames make a walk, an attack, a loop or a turn. */
#include "games/adventure/views/sprites.h"

#include "games/adventure/model/vocabulary.h"
#include "games/adventure/views/pictures.h"

/* The game has no turn on the spot. This is slow enough to see each side. */
enum { TURN_MILLISECONDS = 3 * TICK_MILLISECONDS };

enum {
    UP,
    DOWN,
    UP_LEFT,
    LEFT,
    DOWN_LEFT,
    UP_RIGHT,
    RIGHT,
    DOWN_RIGHT,
    STEP_1 = CHARACTER_SLOTS,
    STEP_2 = 2 * CHARACTER_SLOTS
};

typedef struct {
    Sprite *sprite;
    const uint32_t *frames;
    GArray *animations;
} Moves;

static void add_animation(const Moves *moves, Animation animation)
{
    animation.sprite = moves->sprite;
    animation.name = sprite_sequence(moves->sprite, animation.parts[0].sequence)->name;
    if (moves->animations != nullptr)
        g_array_append_val(moves->animations, animation);
}

/* Takes `name`. Slots that are empty are left out, and one frame is no move. */
static void add_move(const Moves *moves, char *name, const size_t *slots, size_t count,
                     uint16_t milliseconds)
{
    uint32_t frames[CHARACTER_SLOTS];
    size_t filled = 0;
    for (size_t i = 0; i < count; i++)
        if (moves->frames[slots[i]] != NO_FRAME)
            frames[filled++] = moves->frames[slots[i]];
    if (filled < 2) {
        g_free(name);
        return;
    }
    add_animation(moves, (Animation){.milliseconds = milliseconds,
                                     .part_count = 1,
                                     .parts = {{.sequence = sprite_add_sequence(moves->sprite, name,
                                                                                frames, filled)}}});
}

static void add_walks(const Moves *moves)
{
    bool walks = false;
    for (size_t slot = 0; slot < CHARACTER_SLOTS; slot++) {
        if (moves->frames[STEP_1 + slot] == NO_FRAME && moves->frames[STEP_2 + slot] == NO_FRAME)
            continue;
        walks = true;
        add_move(moves, g_strconcat("walk-", direction_name(slot), nullptr),
                 (const size_t[]){slot, STEP_1 + slot, slot, STEP_2 + slot}, 4, TICK_MILLISECONDS);
    }
    if (!walks)
        add_move(moves, g_strdup("turn"),
                 (const size_t[]){DOWN, DOWN_LEFT, LEFT, UP_LEFT, UP, UP_RIGHT, RIGHT, DOWN_RIGHT},
                 CHARACTER_SLOTS, TURN_MILLISECONDS);
}

/* The two phases in one slot, if either is there. Returns the sequence's place, or NO_FRAME. */
static uint32_t add_phases(const Moves *moves, const char *prefix, size_t direction, size_t slot)
{
    const uint32_t frames[] = {moves->frames[STEP_1 + slot], moves->frames[STEP_2 + slot]};
    if (frames[0] == NO_FRAME && frames[1] == NO_FRAME)
        return NO_FRAME;
    return sprite_add_sequence(moves->sprite,
                               g_strconcat(prefix, direction_name(direction), nullptr), frames, 2);
}

/* The reach is the blade or the whip, in the cell next to the hero's. */
static void add_attacks(const Moves *moves)
{
    static const struct {
        size_t hero_slot;
        size_t reach_slot;
        int x;
        int y;
    } ATTACKS[] = {{UP, 2, 0, -TILE_SIDE},
                   {DOWN, 4, 0, TILE_SIDE},
                   {LEFT, 5, -TILE_SIDE, 0},
                   {RIGHT, 7, TILE_SIDE, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(ATTACKS); i++) {
        const size_t direction = ATTACKS[i].hero_slot;
        const uint32_t hero = add_phases(moves, "attack-", direction, direction);
        const uint32_t reach = add_phases(moves, hero != NO_FRAME ? "reach-" : "attack-", direction,
                                          ATTACKS[i].reach_slot);
        Animation attack = {.milliseconds = TICK_MILLISECONDS,
                            .part_count = 1,
                            .parts = {{.sequence = MIN(hero, reach)}}};
        if (hero != NO_FRAME && reach != NO_FRAME) {
            attack.part_count = 2;
            attack.parts[0].x = (uint32_t)MAX(-ATTACKS[i].x, 0);
            attack.parts[0].y = (uint32_t)MAX(-ATTACKS[i].y, 0);
            attack.parts[1].x = (uint32_t)MAX(ATTACKS[i].x, 0);
            attack.parts[1].y = (uint32_t)MAX(ATTACKS[i].y, 0);
            attack.parts[1].sequence = reach;
        }
        if (attack.parts[0].sequence != NO_FRAME)
            add_animation(moves, attack);
    }
}

void moves_add(Sprite *sprite, const Character *character, const uint32_t frames[CHARACTER_FRAMES],
               GArray *animations)
{
    const Moves moves = {sprite, frames, animations};
    if (character->kind == CHARACTER_WEAPON)
        add_attacks(&moves);
    else if (character->movement == MOVEMENT_IN_PLACE)
        add_move(&moves, g_strdup("loop"), (const size_t[]){0, 1, 2, 3, 4, 5}, LOOP_FRAMES,
                 TICK_MILLISECONDS);
    else
        add_walks(&moves);
}
