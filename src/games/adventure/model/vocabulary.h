/* Names for the numbers in a game's records. A number that has none is "unknown". */
#ifndef GAMES_ADVENTURE_MODEL_VOCABULARY_H
#define GAMES_ADVENTURE_MODEL_VOCABULARY_H

#include "games/adventure/model/records.h"

/* The seven kinds that have a flag, then "other". */
enum { TILE_KINDS = 8 };

enum { HOTSPOT_DOOR_IN = 9, HOTSPOT_DOOR_OUT = 10, MOVEMENT_IN_PLACE = 12, LOOP_FRAMES = 6 };

/* Types of zone. Those from the first to the last blockade are north, south, east and west. */
enum {
    ZONE_FIRST_BLOCKADE = 2,
    ZONE_LAST_BLOCKADE = 5,
    ZONE_TRAVEL_START = 6,
    ZONE_TRAVEL_END = 7,
    ZONE_GOAL = 10,
    ZONE_TOWN = 11,
};

typedef enum { HOTSPOT_PLAIN, HOTSPOT_HOLDS_TILE, HOTSPOT_LEADS_TO_ZONE } HotspotRole;

const char *game_title(Dialect dialect);

/* A tile with the flags of several kinds has the first. */
unsigned tile_kind(uint32_t flags);
const char *tile_kind_name(unsigned kind);
/* Drops what went with the old kind. False if there is no kind of that name. */
bool tile_set_kind(uint32_t *flags, const char *name);
/* The meaning of bits 16 and up depends on the tile's kind. nullptr if it has none. */
const char *tile_flag_name(Dialect dialect, uint32_t flags, unsigned bit);
bool tile_blocks(uint32_t flags);
bool tile_is_pushable(uint32_t flags);
bool tile_is_doorway(uint32_t flags);
const char *gender_name(uint32_t gender);

const char *planet_name(uint32_t planet);
const char *zone_type_name(uint32_t type);
const char *hotspot_type_name(uint32_t type);
/* -1 if no type has that name. */
int hotspot_type_by_name(const char *name);
HotspotRole hotspot_role(uint32_t type);
/* The game goes by this, and ignores the field that the file has for it. */
bool hotspot_starts_enabled(uint32_t type);

const char *puzzle_type_name(uint32_t type);
const char *puzzle_text_name(size_t index);
const char *item_class_name(uint32_t item_class);

const char *character_kind_name(uint32_t kind);
const char *movement_name(uint32_t movement);
/* False for the slots that the game never shows, which can hold leftovers. */
bool character_uses_frame(const Character *character, size_t frame);
/* What a walker's slot is called, such as "up-left". */
const char *direction_name(size_t slot);
/* Pose and direction, such as "step1-up-left"; unique within a character. Free it. */
char *character_frame_name(const Character *character, size_t frame);

#endif
