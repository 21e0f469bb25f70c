/* A zone's contents, read when they are needed. */
#ifndef GAMES_ADVENTURE_MODEL_ZONE_H
#define GAMES_ADVENTURE_MODEL_ZONE_H

#include "games/adventure/model/opcodes.h"
#include "games/adventure/model/reader.h"

enum { MONSTER_WAYPOINTS = 4 };

typedef enum {
    LIST_REQUIRED_ITEMS,
    LIST_GOAL_ITEMS,
    LIST_PROVIDED_ITEMS,
    LIST_NPCS,
    LIST_COUNT,
} TileList;

typedef struct {
    uint32_t type;
    uint16_t x;
    uint16_t y;
    uint16_t enabled;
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
    const Opcode *meaning; /* NULL if it is unknown */
    int arguments[STEP_ARGUMENTS];
    RawText text;
} Step;

typedef struct {
    RawText name; /* DAW only */
    Span block;
    size_t first_step;
    size_t condition_count;
    size_t instruction_count;
} Action;

typedef struct {
    Dialect dialect;
    bool damaged; /* something is missing from what follows */
    GArray *hotspots;
    GArray *monsters;
    GArray *actions;
    GArray *steps;
    RawText tile_lists[LIST_COUNT]; /* u16 tile ids */
    /* Where these are in the file. The lists start with their counts. */
    Span hotspot_list;
    Span monster_list;
    Span izax_block;
    uint16_t izax_unknown;
    uint16_t izx4_unknown;
    Blob *bytes;
} Zone;

static inline const Step *zone_step(const Zone *zone, size_t index)
{
    return &g_array_index(zone->steps, Step, index);
}

/* The name of a list in the exports, such as "required_items". */
const char *tile_list_name(TileList list);

static inline int tile_list_at(RawText list, size_t index)
{
    return little_u16(list.bytes + index * 2);
}

/* The tile that a monster drops, or -1. */
static inline int monster_loot(const Monster *monster)
{
    return monster->drops_loot && monster->loot != NO_ID ? monster->loot - 1 : -1;
}

/* Which of a zone's parts are wanted. A DAW keeps them apart, so a hole may spare some. */
typedef enum {
    ZONE_OBJECTS = 1,
    ZONE_TILE_LISTS = 2,
    ZONE_ACTIONS = 4,
    ZONE_ACTION_NAMES = 8,
    ZONE_ALL = 15
} ZoneParts;

/* Fails also if it is not known which tiles exist. */
Blob *zone_load_grid(const Game *game, const ZoneRecord *record, RetroarcError *error);

/* The tile at element `index` of a grid, or NO_ID for an empty cell or an id out of range. */
static inline uint16_t zone_grid_tile(const Game *game, const Blob *grid, size_t index)
{
    uint16_t tile = little_u16(grid->bytes + index * 2);
    return tile < game->tile_count ? tile : NO_ID;
}

/* Gives all that precedes a problem. Fails only if the file cannot be read. */
Zone *zone_load(const Game *game, const ZoneRecord *record, ZoneParts wanted, Problems *problems,
                RetroarcError *error);

/* Reports all that is wrong inside a zone. */
void zone_inspect(const Game *game, const ZoneRecord *record, Problems *problems);

/* Passes over a zone's share of the DAW section `tag`. */
void zone_skip_part(Cursor *cursor, Dialect dialect, Tag tag);

/* The name of a zone's file: "093" and the extension. Free it. */
char *zone_file_name(const Game *game, unsigned zone, const char *extension);

void zone_free(Zone *zone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zone, zone_free)

#endif
