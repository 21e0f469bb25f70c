#include "games/adventure/model/vocabulary.h"

#include <glib.h>
#include <string.h>

#define NAME_IN(names, number) name_in(names, G_N_ELEMENTS(names), number)

enum { FIRST_DETAIL_BIT = 16, FLOOR_BIT = 1, OBJECT_BIT = 2, PUSHABLE_BIT = 3, CHARACTER_BIT = 8 };

static const char *name_in(const char *const *names, size_t count, uint32_t number)
{
    return number < count && names[number] != nullptr ? names[number] : "unknown";
}

const char *game_title(Dialect dialect)
{
    return dialect == DIALECT_DTA ? "Yoda Stories" : "Indiana Jones and His Desktop Adventures";
}

static const struct {
    const char *name;
    unsigned bit;
    const char *details[16];
} KINDS[TILE_KINDS - 1] = {
    {"floor", 1, {"doorway"}},
    {"object", 2, {nullptr}},
    {"roof", 4, {nullptr}},
    {"map-icon",
     5,
     {nullptr, "town", "puzzle-open", "puzzle-solved", "travel-open", "travel-solved",
      "blockade-north-open", "blockade-south-open", "blockade-west-open", "blockade-east-open",
      "blockade-north-solved", "blockade-south-solved", "blockade-west-solved",
      "blockade-east-solved", "goal", "you-are-here"}},
    {"weapon", 6, {"light-blaster", "heavy-blaster", "lightsaber", "the-force"}},
    {"item", 7, {"keycard", "tool", "part", "valuable", "locator", nullptr, "restores-health"}},
    {"character", 8, {"hero", "enemy", "friendly"}},
};

unsigned tile_kind(uint32_t flags)
{
    unsigned kind = 0;
    while (kind < G_N_ELEMENTS(KINDS) && (flags >> KINDS[kind].bit & 1) == 0)
        kind++;
    return kind;
}

const char *tile_kind_name(unsigned kind)
{
    return kind < G_N_ELEMENTS(KINDS) ? KINDS[kind].name : "other";
}

bool tile_set_kind(uint32_t *flags, const char *name)
{
    *flags &= TILE_TRANSPARENT | 1U << PUSHABLE_BIT;
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
        *flags |= (uint32_t)(strcmp(KINDS[kind].name, name) == 0) << KINDS[kind].bit;
    return strcmp(tile_kind_name(tile_kind(*flags)), name) == 0;
}

const char *tile_flag_name(Dialect dialect, uint32_t flags, unsigned bit)
{
    static const char *const PLAIN[FIRST_DETAIL_BIT] = {[0] = "transparent", [3] = "pushable"};
    static const char *const INDY_WEAPONS[16] = {"pistol", "spear-or-bow", "blade", "whip"};
    unsigned kind = tile_kind(bit < FIRST_DETAIL_BIT ? 1U << bit : flags);
    if (bit < FIRST_DETAIL_BIT)
        return kind < G_N_ELEMENTS(KINDS) ? KINDS[kind].name : PLAIN[bit];
    if (kind == G_N_ELEMENTS(KINDS))
        return nullptr;
    if (dialect == DIALECT_DAW && strcmp(KINDS[kind].name, "weapon") == 0)
        return INDY_WEAPONS[bit - FIRST_DETAIL_BIT];
    return KINDS[kind].details[bit - FIRST_DETAIL_BIT];
}

bool tile_blocks(uint32_t flags)
{
    return ((flags >> OBJECT_BIT | flags >> CHARACTER_BIT) & 1) != 0;
}

bool tile_is_pushable(uint32_t flags)
{
    return (flags >> PUSHABLE_BIT & 1) != 0;
}

bool tile_is_doorway(uint32_t flags)
{
    return (flags >> FLOOR_BIT & flags >> FIRST_DETAIL_BIT & 1) != 0;
}

const char *gender_name(uint32_t gender)
{
    static const char *const NAMES[] = {"masculine", "feminine", "neuter"};
    return NAME_IN(NAMES, gender);
}

const char *planet_name(uint32_t planet)
{
    static const char *const NAMES[] = {[1] = "desert", "snow", "forest", [5] = "swamp"};
    return NAME_IN(NAMES, planet);
}

const char *zone_type_name(uint32_t type)
{
    static const char *const NAMES[] = {
        [1] = "filler",
        [2] = "blockade-north",
        [3] = "blockade-south",
        [4] = "blockade-east",
        [5] = "blockade-west",
        [6] = "travel-start",
        [7] = "travel-end",
        [8] = "room",
        [9] = "title",
        [10] = "goal",
        [11] = "town",
        [13] = "victory",
        [14] = "defeat",
        [15] = "use-item",
        [16] = "trade",
        [17] = "find-item",
        [18] = "find-unique-weapon",
    };
    return NAME_IN(NAMES, type);
}

static const struct {
    const char *name;
    HotspotRole role;
} HOTSPOTS[] = {
    [0] = {"quest-item-spot", HOTSPOT_HOLDS_TILE}, /* only in a DAW, and only sometimes */
    [1] = {"npc-spawn-spot", HOTSPOT_PLAIN},
    [2] = {"unique-weapon-spot", HOTSPOT_PLAIN},
    [3] = {"vehicle-out", HOTSPOT_LEADS_TO_ZONE},
    [4] = {"vehicle-back", HOTSPOT_LEADS_TO_ZONE},
    [5] = {"locator-spot", HOTSPOT_PLAIN},
    [6] = {"item", HOTSPOT_HOLDS_TILE},
    [7] = {"npc", HOTSPOT_HOLDS_TILE},
    [8] = {"weapon", HOTSPOT_HOLDS_TILE},
    [9] = {"door-in", HOTSPOT_LEADS_TO_ZONE},
    [10] = {"door-out", HOTSPOT_PLAIN},
    [11] = {"health-item-spot", HOTSPOT_PLAIN},
    [12] = {"lock", HOTSPOT_PLAIN},
    [13] = {"teleporter", HOTSPOT_PLAIN},
    [14] = {"ship-to-planet", HOTSPOT_LEADS_TO_ZONE},
    [15] = {"ship-from-planet", HOTSPOT_LEADS_TO_ZONE},
};

const char *hotspot_type_name(uint32_t type)
{
    return type < G_N_ELEMENTS(HOTSPOTS) ? HOTSPOTS[type].name : "unknown";
}

int hotspot_type_by_name(const char *name)
{
    int type = G_N_ELEMENTS(HOTSPOTS) - 1;
    while (type >= 0 && strcmp(HOTSPOTS[type].name, name) != 0)
        type--;
    return type;
}

HotspotRole hotspot_role(uint32_t type)
{
    return type < G_N_ELEMENTS(HOTSPOTS) ? HOTSPOTS[type].role : HOTSPOT_PLAIN;
}

bool hotspot_starts_enabled(uint32_t type)
{
    /* These four are places for what a new game deals out, and go on when it does. */
    return type > 2 && type != 5;
}

const char *puzzle_type_name(uint32_t type)
{
    static const char *const NAMES[] = {"trade", "offer", "goal-step", "mission"};
    return NAME_IN(NAMES, type);
}

const char *puzzle_text_name(size_t index)
{
    static const char *const NAMES[PUZZLE_TEXTS] = {"request", "thanks", "offer", "briefing",
                                                    "extra"};
    return NAMES[index];
}

const char *item_class_name(uint32_t item_class)
{
    static const char *const NAMES[] = {"keycard", "tool", "part", [4] = "valuable"};
    return NAME_IN(NAMES, item_class);
}

const char *character_kind_name(uint32_t kind)
{
    static const char *const NAMES[] = {[1] = "hero", "enemy", [CHARACTER_WEAPON] = "weapon"};
    return NAME_IN(NAMES, kind);
}

const char *movement_name(uint32_t movement)
{
    static const char *const NAMES[] = {
        "none",
        "roam",
        "roam",
        "roam",
        "stationary",
        "rolling-rock",
        "roam",
        "roam",
        "roam",
        "wander",
        "patrol",
        "flee",
        [MOVEMENT_IN_PLACE] = "animate-in-place",
    };
    return NAME_IN(NAMES, movement);
}

static const char *const SHOTS[CHARACTER_SLOTS] = {
    "shot-up", "shot-down", nullptr, "shot-left", nullptr, nullptr, "shot-right", "icon",
};

bool character_uses_frame(const Character *character, size_t frame)
{
    if (character->kind == CHARACTER_WEAPON)
        return frame >= CHARACTER_SLOTS || SHOTS[frame] != nullptr;
    return character->movement != MOVEMENT_IN_PLACE || frame < LOOP_FRAMES;
}

const char *direction_name(size_t slot)
{
    static const char *const DIRECTIONS[CHARACTER_SLOTS] = {
        "up", "down", "up-left", "left", "down-left", "up-right", "right", "down-right",
    };
    return DIRECTIONS[slot];
}

char *character_frame_name(const Character *character, size_t frame)
{
    static const char *const ATTACKS[CHARACTER_SLOTS] = {
        "hero-up",    "hero-down",  "reach-up",   "hero-left",
        "reach-down", "reach-left", "hero-right", "reach-right",
    };
    static const char *const POSES[] = {"stand", "step1", "step2"};
    size_t row = frame / CHARACTER_SLOTS;
    size_t slot = frame % CHARACTER_SLOTS;
    if (!character_uses_frame(character, frame))
        return g_strdup_printf("unused-%02zu", frame);
    if (character->kind == CHARACTER_WEAPON)
        return row == 0 ? g_strdup(SHOTS[slot])
                        : g_strdup_printf("attack%zu-%s", row, ATTACKS[slot]);
    if (character->movement == MOVEMENT_IN_PLACE)
        return g_strdup_printf("loop-%zu", frame);
    return g_strdup_printf("%s-%s", POSES[row], direction_name(slot));
}
