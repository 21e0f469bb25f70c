/*
 * What a DTA or DAW holds: docs/formats/desktop-adventures.md. Every byte has a field, also those
 * that mean nothing to us, so that a record is written back as it was read.
 */
#ifndef GAMES_ADVENTURE_MODEL_RECORDS_H
#define GAMES_ADVENTURE_MODEL_RECORDS_H

#include "games/adventure/model/codec.h"
#include "games/adventure/model/opcodes.h"

#include <string.h>

enum {
    TILE_SIDE = 32,
    TILE_PIXELS = TILE_SIDE * TILE_SIDE,
    TILE_FLAGS_SIZE = 4,
    TILE_RECORD_SIZE = TILE_FLAGS_SIZE + TILE_PIXELS,
    TILE_TRANSPARENT = 1, /* a flag */
    STARTUP_SIDE = 288,
    ZONE_LAYERS = 3,
    DTA_ZONE_HEADER_SIZE = 28,
    DAW_ZONE_HEADER_SIZE = 16,
    MONSTER_WAYPOINTS = 4,
    PUZZLE_TEXTS = 5,
    PUZZLE_ITEMS = 2,
    PUZZLE_MISSION = 3, /* a type */
    CHARACTER_SLOTS = 8,
    CHARACTER_FRAMES = 3 * CHARACTER_SLOTS,
    CHARACTER_WEAPON = 4, /* a kind */
    SHORT_NAME_SIZE = 16,
    LONG_NAME_SIZE = 24, /* of a DTA's tile */
};

/* A name ends at its first NUL. What follows is left over from the games' editor. */
typedef struct {
    uint8_t bytes[LONG_NAME_SIZE];
} Name;

/* Each record starts with this: a bit for each Tag whose section has a part of it. */
typedef uint32_t Parts;

typedef struct {
    Parts parts;
    RawText path; /* with its NUL */
} Sound;

typedef struct {
    Parts parts;
    uint32_t flags;
    RawText pixels;
    Name name;
    uint16_t gender; /* of its name, in translations */
} Tile;

typedef struct {
    Parts parts;
    BlockSize size;
    int32_t type;
    int32_t item_classes[PUZZLE_ITEMS];
    uint16_t unknown;
    RawText texts[PUZZLE_TEXTS];
    uint16_t items[PUZZLE_ITEMS]; /* see puzzle_item */
    Name name;
} Puzzle;

typedef struct {
    Parts parts;
    BlockSize size;
    Name name;
    uint16_t kind;
    uint16_t movement;
    uint8_t unknown[6];
    uint16_t frames[CHARACTER_FRAMES];
    int16_t reference; /* a weapon's sound, or the weapon that anyone else carries; or -1 */
    int16_t health;
    int16_t damage;
} Character;

typedef struct {
    uint32_t type;
    uint16_t x;
    uint16_t y;
    uint16_t enabled; /* the game ignores it, but in a saved game */
    uint16_t argument;
} Hotspot;

typedef struct {
    uint16_t character;
    uint16_t x;
    uint16_t y;
    /* The rest is in a DTA only. */
    uint16_t loot; /* a tile id + 1, or 0 for the zone's reward */
    uint32_t drops_loot;
    int32_t waypoints[MONSTER_WAYPOINTS][2];
} Monster;

/* A condition or an instruction. */
typedef struct {
    uint16_t opcode;
    int arguments[STEP_ARGUMENTS];
    const Opcode *meaning; /* nullptr if it is unknown */
    RawText text;
    unsigned line; /* in the script that it was read from, or 0 */
} Step;

typedef LIST_OF(Step) Steps;

typedef struct {
    BlockSize size;
    Steps conditions;
    Steps instructions;
    RawText name; /* from the zone's action_names */
} Action;

typedef struct {
    uint16_t action;
    Name name;
} ActionName;

typedef enum {
    LIST_REQUIRED_ITEMS,
    LIST_GOAL_ITEMS,
    LIST_PROVIDED_ITEMS,
    LIST_NPCS,
    LIST_COUNT,
} TileList;

typedef struct {
    uint8_t tag[TAG_SIZE];
    BlockSize size;
    uint16_t width;
    uint16_t height;
    uint32_t type;
    /* The rest is in a DTA only. */
    uint16_t planet;
    BlockSize record_size;
    uint16_t index;
    uint16_t shared_counter;
    uint16_t planet_again;
} ZoneHeader;

typedef struct {
    Parts parts;
    ZoneHeader header;
    RawText grid; /* u16 tile ids, ZONE_LAYERS to a cell, row by row */
    LIST_OF(Hotspot) hotspots;
    LIST_OF(Monster) monsters;
    RawText tile_lists[LIST_COUNT]; /* u16 tile ids */
    uint16_t izax_unknown;
    uint16_t izx4_unknown;
    BlockSize sizes[4]; /* of IZAX to IZX4 */
    LIST_OF(Action) actions;
    /* These two are in a DAW only. */
    LIST_OF(ActionName) action_names;
    Name name;
    bool damaged; /* something is missing from it */
    Arena *arena; /* nullptr if its lists are a Model's */
} Zone;

typedef union {
    Sound sound;
    Tile tile;
    Zone zone;
    Puzzle puzzle;
    Character character;
} AnyRecord;

static inline bool has_part(Parts parts, Tag tag)
{
    return (parts >> tag & 1) != 0;
}

static inline void set_part(Parts *parts, Tag tag, bool is_there)
{
    *parts = (*parts & ~(1U << tag)) | (Parts)is_there << tag;
}

static inline bool raw_texts_equal(RawText a, RawText b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline RawText text_up_to_nul(const uint8_t *bytes, size_t size)
{
    return (RawText){bytes, size > 0 ? strnlen((const char *)bytes, size) : 0};
}

static inline RawText name_text(const Name *name)
{
    return text_up_to_nul(name->bytes, sizeof name->bytes);
}

static inline size_t tile_name_size(Dialect dialect)
{
    return dialect == DIALECT_DTA ? LONG_NAME_SIZE : SHORT_NAME_SIZE;
}

/* A tile id, or NO_ID. Only a DTA's missions have a second item; others have garbage there. */
static inline uint16_t puzzle_item(const Puzzle *puzzle, size_t index)
{
    return index == 0 || puzzle->type == PUZZLE_MISSION ? puzzle->items[index] : NO_ID;
}

/* The tile that a monster drops, or -1. */
static inline int monster_loot(const Monster *monster)
{
    return monster->drops_loot && monster->loot != NO_ID ? monster->loot - 1 : -1;
}

static inline bool waypoint_is_used(const int32_t waypoint[2])
{
    return waypoint[0] != -1 || waypoint[1] != -1;
}

static inline size_t action_length(const Action *action)
{
    return action->conditions.count + action->instructions.count;
}

/* Counts through the conditions, and then the instructions. */
static inline Step *action_step(const Action *action, size_t index)
{
    const size_t first = action->conditions.count;
    return index < first ? &action->conditions.items[index]
                         : &action->instructions.items[index - first];
}

static inline size_t zone_grid_size(const ZoneHeader *header)
{
    return (size_t)header->width * header->height * ZONE_LAYERS * sizeof(uint16_t);
}

/* An element of a grid or of a list of tiles. */
static inline int tile_list_at(RawText list, size_t index)
{
    return little_u16(list.bytes + index * 2);
}

#endif
