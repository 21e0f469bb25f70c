/* GMF levels: a palette, the actors, and two layers of tiles. */
#ifndef GAMES_HARRY_LEVEL_H
#define GAMES_HARRY_LEVEL_H

#include "formats/palette.h"
#include "io/source.h"

enum {
    TILE_SIDE = 16,
    TILE_BYTES = TILE_SIDE * TILE_SIDE,
    TILE_COUNT = 255,
    INVISIBLE_WALL = 0xFD, /* a tile that the game blanks, as it does those after it */
    FIRST_EMPTY_CELL = 0xFE,
    EMPTY_SLOT = 0, /* an actor's type */
    LEVEL_LAYERS = 2,
    NO_ACTOR_FRAME = 0xFFFF,
};

typedef struct {
    uint8_t type;
    int16_t x;
    int16_t y;
    uint16_t frame;
    uint16_t width;
    uint16_t height;
} Actor;

typedef struct {
    const Source *source;
    uint16_t start_x; /* in tiles, as are the next three */
    uint16_t start_y;
    uint16_t width;
    uint16_t height;
    Span cells; /* the back layer, then the front */
    Palette palette;
    uint8_t tile_flags[TILE_COUNT]; /* 0 for a solid tile */
    uint16_t actor_count;
    Actor actors[];
} Level;

bool level_identify(const uint8_t head[SOURCE_HEAD_SIZE]);

/* Free it. For damage the code is EINVAL, and the error gives only the cause. */
Level *level_parse(const Source *source, RetroarcError *error);

/* The name of the file with this level's tiles, or NULL if its own does not tell. Free it. */
char *level_tiles_name(const char *level_name);

#endif
