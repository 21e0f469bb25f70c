/* The records that are not zones: sounds, puzzles, characters and names. */
#ifndef GAMES_ADVENTURE_MODEL_CATALOG_H
#define GAMES_ADVENTURE_MODEL_CATALOG_H

#include "games/adventure/model/records.h"
#include "games/adventure/model/tags.h"

enum {
    PUZZLE_TEXTS = 5,
    CHARACTER_SLOTS = 8,
    CHARACTER_FRAMES = 3 * CHARACTER_SLOTS,
    CHARACTER_WEAPON = 4, /* a kind */
    SHORT_NAME_SIZE = 16, /* of every name but a DTA's tile's */
};

typedef struct {
    int32_t type;
    int32_t item_classes[2];
    uint16_t items[2]; /* the second is NO_ID except in a DTA's missions */
    uint16_t unknown;
    RawText texts[PUZZLE_TEXTS];
} Puzzle;

typedef struct {
    RawText name;
    uint16_t kind;
    uint16_t movement;
    uint16_t frames[CHARACTER_FRAMES];
} Character;

RawText parse_sound(Cursor *cursor);
Puzzle parse_puzzle(Cursor *cursor, Dialect dialect);
Character parse_character(Cursor *cursor, Dialect dialect);

static inline size_t tile_name_size(Dialect dialect)
{
    return dialect == DIALECT_DTA ? 24 : SHORT_NAME_SIZE;
}

#endif
