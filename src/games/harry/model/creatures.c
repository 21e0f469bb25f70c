#include "games/harry/model/creatures.h"

enum { GAME_FRAMES_PER_SECOND = 27, USUAL_STEP = 4, FEWEST_THAT_FIT = 10 };

/* A row leaves out what its creature lacks. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/*
 * The names are model-labelled, from the pictures. Bosses go by their looks, since the releases
 * number their missions differently. Of two that share frames, the later one colours them.
 */
/* clang-format off */
const Creature CREATURES[] = {
    {"harry", {}, 0, 0, 31, {32, 36}, {{"walk", 0, 5}, {"beam-in", 18, 22}}},
    {"zombie-woman", {4}, 3, 97, 110, {30, 36}, {{"walk", 97, 100, 4}, {"idle", 101, 102}, {"burn", 104, 110}}},
    {"zombie-man", {3}, 4, 90, 96, {30, 36}, {{"walk", 90, 93, 4}, {"idle", 94, 95}, {"burn", 104, 110}}},
    {"zombie-worker", {74}, 0, 416, 420, {29, 37}, {{"walk", 416, 419, 4}}},
    {"large-zombie", {82}, 0, 454, 458, {45, 67}, {{"walk", 454, 457, 2}}},
    {"slug", {5}, 0, 150, 154, {40, 11}, {{"walk", 150, 154}}},
    {"hopper", {12}, 0, 156, 160, {26, 29}, {{"hop", 156, 160}}},
    {"flying-head", {9}, 0, 138, 141, {26, 33}, {{"fly", 138, 141, 3}}},
    {"slime-puddle", {14}, 64, 112, 118, {32, 16}, {{"loop", 112, 118}}},
    {"slime-hand", {64}, 14, 112, 126, {32, 16}, {{"grab", 112, 126, 2}}},
    {"pod", {18}, 0, 184, 196, {38, 60}, {{"idle", 184, 185}, {"hatch", 184, 191, 4}, {"walk", 192, 196, 4}}},
    {"dashing-alien", {63}, 0, 174, 183, {34, 36}, {{"dash", 174, 183}}},
    {"ceiling-spider", {65}, 0, 162, 168, {46, 21}, {{"walk", 162, 167}}},
    {"turtle", {66}, 0, 169, 172, {34, 36}, {{"walk", 169, 172, 2}}},
    {"hunchback", {76}, 0, 421, 424, {30, 36}, {{"walk", 421, 424}}},
    {"crawler", {77}, 0, 443, 446, {20, 12}, {{"walk", 443, 446}}},
    {"orb", {78}, 0, 437, 442, {16, 16}, {{"loop", 437, 442, 1}}},
    {"thin-robot", {79}, 0, 459, 462, {20, 40}, {{"walk", 459, 462, 3}}},
    {"broad-robot", {80}, 0, 463, 466, {30, 39}, {{"walk", 463, 466, 3}}},
    {"gremlin", {81}, 0, 430, 436, {32, 37}, {{"walk", 430, 433, 3}, {"jump", 434, 436}}},
    {"robot-boss", {58}, 0, 315, 322, {64, 63}, {{"walk", 315, 318, 3}, {"attack", 319, 322}}},
    {"crane-boss", {61}, 0, 379, 381, {86, 144}, {{"loop", 379, 381}}},
    {"girder", {62}, 61, 382, 382, {34, 130}},
    {"singer-boss", {70}, 0, 389, 392, {91, 96}, {{"loop", 389, 392, 3}}},
    {"microphone", {71}, 70, 393, 400, {13, 25}, {{"spin", 393, 400}}},
    {"alien-boss", {72}, 0, 401, 407, {64, 75}, {{"walk", 401, 404, 3}, {"attack", 405, 407}}},
    {"spit", {73}, 72, 408, 411, {31, 24}, {{"loop", 408, 411}}},
    {"captive-woman", {27}, 0, 128, 132, {30, 36}, {{"wait", 128, 130, 3}, {"freed", 131, 132}}},
    {"second-captive-woman", {28}, 0, 133, 137, {30, 36}, {{"wait", 133, 136, 4}}},
    {"captive-man", {75}, 0, 447, 453, {30, 36}, {{"wait", 447, 450, 3}, {"freed", 451, 453}}},
    {"bonus", {53}, 0, 239, 244, {16, 16}},
    {"food", {10}, 0, 235, 239, {16, 15}},
    {"spikes", {17}, 0, 219, 222, {48, 28}, {{"loop", 219, 222, 2}}},
    {"drip", {19}, 0, 205, 211, {16, 5}, {{"loop", 205, 211, 5}}},
    {"drop", {20}, 19, 212, 213, {10, 10}, {{"fall", 212, 213}}},
    {"barrel", {22}, 0, 261, 263, {16, 16}, {{"loop", 261, 263}}},
    {"breakable-block", {23, 43}, 0, 229, 234, {16, 16}, {{"break", 229, 234, 2}}},
    {"flame", {29}, 0, 36, 38, {10, 9}, {{"loop", 36, 38, 2}}},
    {"fireball", {31}, 29, 61, 64, {26, 15}, {{"loop", 61, 64, 1}}},
    {"door", {34}, 0, 227, 227, {16, 48}},
    {"second-door", {67}, 0, 228, 228, {16, 48}},
    {"switch", {35}, 0, 223, 224, {20, 26}},
    {"info-disk", {36}, 0, 284, 303, {16, 16}, {{"spin", 284, 303, 1}}},
    {"vending-machine", {41}, 0, 323, 329, {26, 40}},
    {"lift", {42}, 0, 348, 352, {48, 48}, {{"loop", 348, 352, 2}}},
    {"save-terminal", {54}, 0, 383, 388, {25, 36}, {{"loop", 383, 387, 3}}},
    {"hook", {68}, 0, 256, 258, {16, 63}, {{"swing", 256, 258, 4, true}}},
    {"generator", {69}, 0, 280, 283, {42, 76}, {{"loop", 280, 283, 4}}},
    {"explosion", {7}, 0, 42, 48, {48, 39}, {{"burst", 42, 48, 1}}},
    {"mushroom-cloud", {55}, 0, 336, 343, {24, 30}, {{"burst", 336, 343, 1}}},
    {"gore", {24}, 0, 273, 279, {34, 29}, {{"burst", 273, 279, 1}}},
    {"grenade", {8}, 0, 85, 88, {16, 9}, {{"spin", 85, 88}}},
    {"missile", {39}, 0, 69, 84, {16, 16}, {{"turn", 69, 84}}},
    {"photon", {51}, 0, 56, 58, {8, 22}, {{"loop", 56, 58}}},
    {"thrown-flame", {37}, 0, 304, 314, {20, 15}, {{"burn", 304, 314}}},
    {"coin", {11}, 0, 245, 249, {16, 11}, {{"spin", 245, 249}}},
    {"sparkle", {40}, 0, 345, 347, {12, 11}, {{"loop", 345, 347}}},
    {"splash", {45}, 0, 268, 272, {30, 20}, {{"burst", 268, 272, 2}}},
    {"bomb", {46}, 0, 330, 335, {14, 17}, {{"loop", 330, 335}}},
    {"debris", {48}, 0, 354, 365, {12, 12}},
    {"second-debris", {60}, 0, 367, 378, {16, 14}},
    {"hidden-tiles", {15}},
    {"shot-trigger", {49}},
    {"touch-trigger", {50}},
};
/* clang-format on */

const size_t CREATURE_COUNT = G_N_ELEMENTS(CREATURES);

const Creature *creature_of_type(uint8_t type)
{
    for (const Creature *creature = CREATURES; creature < CREATURES + CREATURE_COUNT; creature++)
        if (type != 0 && (creature->types[0] == type || creature->types[1] == type))
            return creature;
    return nullptr;
}

char *creature_title(const Creature *creature)
{
    return g_strdelimit(g_strdup(creature->name), "-", ' ');
}

/* nullptr if it is not there, or is only a dot. */
static const Rect *first_place(const Creature *creature, const Sprite *frames)
{
    const uint32_t index =
        creature->last > 0 ? sprite_find_frame(frames, creature->first) : NO_FRAME;
    const Rect *place = index != NO_FRAME ? &sprite_frame(frames, index)->place : nullptr;
    return place != nullptr && place->width * place->height > 1 ? place : nullptr;
}

bool creature_is_in(const Creature *creature, const Sprite *frames)
{
    return first_place(creature, frames) != nullptr;
}

/* A mod may have resized a few. */
bool creatures_fit(const Sprite *frames)
{
    size_t present = 0;
    size_t fitting = 0;
    for (const Creature *creature = CREATURES; creature < CREATURES + CREATURE_COUNT; creature++) {
        const Rect *place = first_place(creature, frames);
        present += place != nullptr;
        fitting += place != nullptr && place->width == creature->size[0] &&
                   place->height == creature->size[1];
    }
    return fitting >= FEWEST_THAT_FIT && fitting * 5 >= present * 4;
}

static char *sequence_name(const Creature *creature, const Run *run)
{
    return g_strconcat(creature->name, "/", run->name, nullptr);
}

static void add_sequence(Sprite *frames, const Creature *creature, const Run *run)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    const uint32_t turn = (uint32_t)(run->last - run->first);
    for (uint32_t i = 0; i < (run->goes_back ? 2 * turn : turn + 1); i++) {
        const uint32_t place = sprite_find_frame(frames, run->first + MIN(i, 2 * turn - i));
        if (place == NO_FRAME)
            return;
        g_array_append_val(places, place);
    }
    sprite_add_sequence(frames, sequence_name(creature, run), &g_array_index(places, uint32_t, 0),
                        places->len);
}

void creatures_add_sequences(Sprite *frames)
{
    for (const Creature *creature = CREATURES; creature < CREATURES + CREATURE_COUNT; creature++)
        for (size_t i = 0; i < MOST_RUNS; i++)
            if (creature->runs[i].name != nullptr && creature_is_in(creature, frames))
                add_sequence(frames, creature, &creature->runs[i]);
}

uint32_t run_sequence(const Creature *creature, const Run *run, const Sprite *frames)
{
    g_autofree char *name = sequence_name(creature, run);
    for (uint32_t i = 0; i < frames->sequences->len; i++)
        if (strcmp(sprite_sequence(frames, i)->name, name) == 0)
            return i;
    return NO_FRAME;
}

uint16_t run_milliseconds(const Run *run)
{
    const int step = run->step > 0 ? run->step : USUAL_STEP;
    return (uint16_t)((1000 * step + GAME_FRAMES_PER_SECOND / 2) / GAME_FRAMES_PER_SECOND);
}
