/* The index of a Yoda Stories DTA or an Indiana Jones DAW: docs/formats/desktop-adventures.md. */
#ifndef FORMATS_ADVENTURE_GAME_H
#define FORMATS_ADVENTURE_GAME_H

#include "base/charset.h"
#include "formats/entry.h"
#include "formats/palette.h"

enum {
    NO_ID = 0xFFFF,
    TILE_SIDE = 32,
    TILE_PIXELS = TILE_SIDE * TILE_SIDE,
    TILE_RECORD_SIZE = 4 + TILE_PIXELS,
    TILE_TRANSPARENT = 1, /* a flag */
    STARTUP_SIDE = 288,
    ZONE_LAYERS = 3,
    PUZZLE_TEXTS = 5,
    CHARACTER_SLOTS = 8,
    CHARACTER_FRAMES = 3 * CHARACTER_SLOTS,
    CHARACTER_WEAPON = 4, /* a kind */
};

typedef enum { DIALECT_DTA, DIALECT_DAW } Dialect;

/* Text as it is in the file; game_text decodes it. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} RawText;

/* What a zone holds besides its grid, in the order of a DTA's record. */
typedef enum {
    PART_HOTSPOTS,
    PART_IZAX,
    PART_IZX2,
    PART_IZX3,
    PART_IZX4,
    PART_ACTIONS,
    PART_ACTION_NAMES,
    PART_COUNT,
} ZonePart;

typedef struct {
    bool present;
    bool damaged; /* a fault, reported already, cost it some of its parts or its size */
    uint16_t id;
    uint16_t width;
    uint16_t height;
    uint16_t planet;         /* DTA only */
    uint16_t shared_counter; /* DTA only */
    uint32_t type;
    RawText name; /* DAW only */
    uint64_t grid_offset;
    Span parts[PART_COUNT]; /* a DTA's parts follow one another, all in the first span */
} ZoneRecord;

typedef struct {
    int32_t type;
    int32_t item_classes[2];
    uint16_t items[2]; /* the second is NO_ID except in a DTA's missions */
    uint16_t unknown;
    RawText name; /* DAW only */
    RawText texts[PUZZLE_TEXTS];
} Puzzle;

typedef struct {
    uint64_t offset;
    RawText name;
    uint16_t kind;
    uint16_t movement;
    uint16_t frames[CHARACTER_FRAMES];
    bool has_weapon_record;
    bool has_damage_record;
    int16_t reference; /* a weapon's sound, or the weapon that anyone else carries */
    int16_t health;
    int16_t damage;
} Character;

typedef struct {
    const Source *source;
    const Entries *sections;
    Dialect dialect;
    Palette palette;

    uint64_t startup_offset; /* 0 if there is no whole startup picture */
    uint64_t tiles_offset;
    size_t tile_count;
    GArray *zones; /* ZoneRecord, by id */

    /* By id, with NULL in the gaps. */
    GPtrArray *sounds;     /* RawText */
    GPtrArray *tile_names; /* RawText */
    GPtrArray *puzzles;    /* Puzzle */
    GPtrArray *characters; /* Character */
    RawText genders;       /* a u16 for each tile, in translations */
    GPtrArray *bodies;     /* the Blobs that all RawText points into */

    struct GameOnDemand *on_demand;
} Game;

typedef struct {
    const char *name;
    const char *encoding;
    uint32_t crc32;
} Release;

bool game_identify(const uint8_t *head, size_t size);

/* Appends the sections to `sections`. `encoding` may be NULL. */
Game *game_read(const Source *source, const char *encoding, Entries *sections, Problems *problems,
                RetroarcError *error);
void game_free(Game *game);

/* NULL when there is no such item. Ids come straight from the file, so any number will do. */
void *table_at(const GPtrArray *table, int id);
ZoneRecord *game_zone(const Game *game, int id);

uint64_t game_tile_offset(const Game *game, size_t tile);
uint64_t game_tile_pixel_offset(const Game *game, size_t tile);
/* The flags of every tile, read on first use. */
const uint32_t *game_tile_flags(const Game *game, RetroarcError *error);

/* NULL for an unknown file. The first call, or the first text, reads the whole file. */
const Release *game_release(const Game *game);

/* These return UTF-8 to free. The names are NULL for what has none. */
char *game_text(const Game *game, RawText text);
char *game_name(const Game *game, RawText name);
char *game_tile_name(const Game *game, int tile);
char *game_sound_name(const Game *game, int sound);
char *game_character_name(const Game *game, int character);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

#endif
