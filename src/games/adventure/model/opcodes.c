#include "games/adventure/model/opcodes.h"

#include <glib.h>

enum { NONE = -1 };

static const Argument N = {"n", ARGUMENT_NUMBER, nullptr};
static const Argument X = {"x", ARGUMENT_NUMBER, nullptr};
static const Argument Y = {"y", ARGUMENT_NUMBER, nullptr};
static const Argument Z = {"z", ARGUMENT_NUMBER, nullptr};
static const Argument X1 = {"x1", ARGUMENT_NUMBER, nullptr};
static const Argument Y1 = {"y1", ARGUMENT_NUMBER, nullptr};
static const Argument X2 = {"x2", ARGUMENT_NUMBER, nullptr};
static const Argument Y2 = {"y2", ARGUMENT_NUMBER, nullptr};
static const Argument START_X = {"x1", ARGUMENT_NUMBER, "where he stands"};
static const Argument START_Y = {"y1", ARGUMENT_NUMBER, "where he stands"};
static const Argument VARIABLE = {"n", ARGUMENT_VARIABLE, nullptr};
static const Argument TILE = {"tile", ARGUMENT_TILE, nullptr};
static const Argument TILE_OR_ANY = {"tile", ARGUMENT_TILE, "any"};
static const Argument TILE_OR_EMPTY = {"tile", ARGUMENT_TILE, "empty"};
static const Argument ITEM = {"item", ARGUMENT_TILE, nullptr};
static const Argument ITEM_OR_REQUIRED = {"item", ARGUMENT_TILE, "required item"};
static const Argument ITEM_OR_REWARD = {"item", ARGUMENT_TILE, "reward item"};
static const Argument ITEM_OR_NOTHING = {"item", ARGUMENT_TILE, "nothing"};
static const Argument SOUND = {"sound", ARGUMENT_SOUND, nullptr};
static const Argument ZONE = {"zone", ARGUMENT_ZONE, nullptr};
static const Argument HOTSPOT = {"hotspot", ARGUMENT_HOTSPOT, nullptr};
static const Argument MONSTER = {"monster", ARGUMENT_MONSTER, nullptr};

static const Opcode CONDITIONS[] = {
    {{0x00, 0x04}, "first_enter", {nullptr}},
    {{0x01, 0x05}, "enter", {nullptr}},
    {{0x02, 0x02}, "bump", {&X, &Y, &TILE}},
    {{0x03, 0x03}, "item_used", {&X, &Y, &Z, &TILE_OR_ANY, &ITEM_OR_REQUIRED}},
    {{0x04, 0x01}, "standing_on", {&X, &Y, &TILE}},
    {{0x05, 0x06}, "counter_eq", {&N}},
    {{0x06, 0x0D}, "random_eq", {&N}},
    {{0x07, 0x0C}, "random_gt", {&N}},
    {{0x08, 0x0E}, "random_lt", {&N}},
    {{0x09, 0x10}, "arrival", {nullptr}},
    {{0x0A, 0x13}, "tile_is", {&TILE_OR_EMPTY, &X, &Y, &Z}},
    {{0x0B, 0x11}, "monster_dead", {&MONSTER}},
    {{0x0C, 0x12}, "all_monsters_dead", {nullptr}},
    {{0x0D, 0x0A}, "has_item", {&ITEM_OR_REWARD}},
    {{0x0E, 0x14}, "required_item_is", {&ITEM}},
    {{0x0F, 0x15}, "goal_item_is", {&ITEM}},
    {{0x10, 0x0F}, "zone_solved", {nullptr}},
    {{0x11, 0x08}, "game_lost", {nullptr}},
    {{0x12, 0x09}, "game_won", {nullptr}},
    {{0x13, 0x16}, "health_lt", {&N}},
    {{0x14, NONE}, "health_gt", {&N}},
    {{0x15, 0x07}, "always", {nullptr}},
    {{0x16, NONE}, "reward_item_is", {&ITEM}},
    {{0x17, NONE}, "wrong_item_used", {&X, &Y, &Z, &TILE_OR_ANY, &ITEM_OR_REQUIRED}},
    {{0x18, NONE}, "hero_at", {&X, &Y}},
    {{0x19, NONE}, "shared_eq", {&N}},
    {{0x1A, NONE}, "shared_lt", {&N}},
    {{0x1B, NONE}, "shared_gt", {&N}},
    {{0x1C, NONE}, "games_won_eq", {&N}},
    {{0x1D, NONE}, "quest_spot_at", {&X, &Y}},
    {{0x1E, NONE}, "has_required_item", {nullptr}},
    {{0x1F, NONE}, "counter_ne", {&N}},
    {{0x20, NONE}, "random_ne", {&N}},
    {{0x21, NONE}, "shared_ne", {&N}},
    {{0x22, NONE}, "variable_is", {&VARIABLE, &X, &Y, &Z}},
    {{0x23, NONE}, "games_won_gt", {&N}},
    {{NONE, 0x00}, "walking_toward", {&X, &Y, &Z, &TILE}},
    {{NONE, 0x0B}, "random_set", {nullptr}},
};

static const Opcode INSTRUCTIONS[] = {
    {{0x00, 0x00}, "set_tile", {&X, &Y, &Z, &TILE_OR_EMPTY}},
    {{0x01, 0x02}, "clear_tile", {&X, &Y, &Z}},
    {{0x02, 0x01}, "move_tile", {&X, &Y, &Z, &X2, &Y2}},
    {{0x03, 0x10}, "draw_tile", {&X, &Y, &TILE}},
    {{0x04, 0x05}, "speak_hero", {nullptr}},
    {{0x05, 0x1C}, "speak_at", {&X, &Y}},
    {{0x06, 0x11}, "redraw_tile", {&X, &Y}},
    {{0x07, 0x13}, "redraw_rect", {&X1, &Y1, &X2, &Y2}},
    {{0x08, 0x0C}, "refresh", {nullptr}},
    {{0x09, 0x06}, "wait", {&N}},
    {{0x0A, 0x0B}, "play_sound", {&SOUND}},
    {{0x0B, 0x23}, "stop_sound", {nullptr}},
    {{0x0C, 0x0D}, "roll_random", {&N}},
    {{0x0D, 0x09}, "set_counter", {&N}},
    {{0x0E, 0x0A}, "add_counter", {&N}},
    {{0x0F, NONE}, "set_variable", {&X, &Y, &Z, &VARIABLE}},
    {{0x10, 0x0E}, "hide_hero", {nullptr}},
    {{0x11, 0x0F}, "show_hero", {nullptr}},
    {{0x12, 0x12}, "place_hero", {&X, &Y}},
    {{0x13, 0x1A}, "walk_hero", {&START_X, &START_Y, &X2, &Y2, &N}},
    {{0x14, 0x15}, "disable_action", {nullptr}},
    {{0x15, 0x03}, "enable_hotspot", {&HOTSPOT}},
    {{0x16, 0x04}, "disable_hotspot", {&HOTSPOT}},
    {{0x17, 0x16}, "enable_monster", {&MONSTER}},
    {{0x18, 0x17}, "disable_monster", {&MONSTER}},
    {{0x19, 0x18}, "enable_all_monsters", {nullptr}},
    {{0x1A, 0x19}, "disable_all_monsters", {nullptr}},
    {{0x1B, 0x1E}, "drop_item", {&ITEM_OR_REWARD, &X, &Y}},
    {{0x1C, 0x1D}, "add_item", {&ITEM_OR_NOTHING}},
    {{0x1D, 0x20}, "remove_item", {&ITEM_OR_REQUIRED}},
    {{0x1E, 0x21}, "mark_solved", {nullptr}},
    {{0x1F, 0x1B}, "win_game", {nullptr}},
    {{0x20, 0x1F}, "lose_game", {nullptr}},
    {{0x21, 0x22}, "change_zone", {&ZONE, &X, &Y}},
    {{0x22, NONE}, "set_shared", {&N}},
    {{0x23, NONE}, "add_shared", {&N}},
    {{0x24, NONE}, "set_random", {&N}},
    {{0x25, NONE}, "add_health", {&N}},
    {{NONE, 0x14}, "redraw_zone", {nullptr}},
    {{NONE, 0x07}, "nop", {nullptr}},
    {{NONE, 0x08}, "nop", {nullptr}},
};

static const Opcode *find(const Opcode *table, size_t count, Dialect dialect, uint16_t code)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].codes[dialect] == code)
            return &table[i];
    return nullptr;
}

bool opcode_speaks(const Opcode *opcode)
{
    return opcode != nullptr && g_str_has_prefix(opcode->name, "speak");
}

const Opcode *opcode_by_name(Dialect dialect, bool is_condition, const char *name)
{
    const Opcode *table = is_condition ? CONDITIONS : INSTRUCTIONS;
    for (size_t i = 0; i < (is_condition ? G_N_ELEMENTS(CONDITIONS) : G_N_ELEMENTS(INSTRUCTIONS));
         i++)
        if (table[i].codes[dialect] != NONE && g_str_equal(table[i].name, name))
            return &table[i];
    return nullptr;
}

const Opcode *opcode_condition(Dialect dialect, uint16_t code)
{
    return find(CONDITIONS, G_N_ELEMENTS(CONDITIONS), dialect, code);
}

const Opcode *opcode_instruction(Dialect dialect, uint16_t code)
{
    return find(INSTRUCTIONS, G_N_ELEMENTS(INSTRUCTIONS), dialect, code);
}
