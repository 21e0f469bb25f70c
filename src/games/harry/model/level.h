/* GMF levels: a palette, the actors, and two layers of tiles. */
#ifndef GAMES_HARRY_MODEL_LEVEL_H
#define GAMES_HARRY_MODEL_LEVEL_H

#include "formats/palette.h"
#include "games/harry/model/actor.h"
#include "io/source.h"

enum {
    TILE_SIDE = 16,
    TILE_BYTES = TILE_SIDE * TILE_SIDE,
    TILE_COUNT = 255,
    INVISIBLE_WALL = 0xFD, /* a tile that the game blanks, as it does those after it */
    FIRST_EMPTY_CELL = 0xFE,
    LEVEL_LAYERS = 2,
    COLOR_CYCLES = 5,
    /* The radar that finds captives takes these colours for itself. */
    FIRST_RADAR_COLOR = 223,
    RADAR_COLORS = 32,
};

/* As it is stored. */
typedef struct {
    uint8_t signature[18];
    uint8_t unknown_at_18[4];
    uint8_t start[2][2]; /* x and y, in tiles */
    uint8_t unknown_at_26[2];
    uint8_t has_no_parallax;
    uint8_t colors[PALETTE_SIZE][3];    /* of six bits */
    uint8_t tile_flags[TILE_COUNT + 1]; /* 0 for a solid tile */
    struct {
        uint8_t last;
        uint8_t first;
    } cycles[COLOR_CYCLES];
} LevelHeader;

typedef struct {
    LevelHeader header;
    GArray *actors; /* Actor, empty slots too */
    uint16_t width; /* in tiles */
    uint16_t height;
    GString *cells;  /* the back layer, then the front */
    GString *rest;   /* whatever follows */
    Palette palette; /* as the game shows it */
} Level;

bool level_identify(const uint8_t head[SOURCE_HEAD_SIZE]);

/* For damage the code is EINVAL, and the error gives only the cause. */
Level *level_parse(const Blob *file, RetroarcError *error);
Blob *level_write(const Level *level);
void level_free(Level *level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Level, level_free)

static inline Actor *level_actor(const Level *level, size_t index)
{
    return &g_array_index(level->actors, Actor, index);
}

static inline uint8_t *level_layer(const Level *level, size_t layer)
{
    return (uint8_t *)level->cells->str + layer * level->width * level->height;
}

/* Without what the radar does to it. */
Palette level_stored_palette(const Level *level);

bool level_has_actor(const Level *level, bool (*is_wanted)(const Actor *actor));
/* Whether there is an actor with this number, which counts from 1. */
bool level_has_slot(const Level *level, int64_t number);

/* The name of the file with this level's tiles, or nullptr if its own does not tell. Free it. */
char *level_tiles_name(const char *level_name);

#endif
