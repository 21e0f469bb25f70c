/* Pictures that are a grid of square cells, such as a game's maps. They are still and indexed. */
#ifndef FORMATS_CELLS_H
#define FORMATS_CELLS_H

#include "formats/picture.h"

typedef struct CellPainter {
    uint32_t side; /* 16 or 32 */
    /* A uint64_t for each cell, in rows. A cell's key is all that its pixels depend on. */
    Blob *(*keys)(const Picture *picture, RetroarcError *error);
    /* Gives the palette, and returns whatever `draw` takes its tiles from; nullptr after a failure.
     */
    void *(*open_tiles)(const Picture *picture, Palette *palette, RetroarcError *error);
    void (*close_tiles)(void *tiles); /* may be nullptr */
    /* Sets every pixel of one cell. */
    bool (*draw)(void *tiles, uint64_t key, uint8_t *corner, size_t stride, RetroarcError *error);
} CellPainter;

/*
 * Puts a square tile on a cell. If it `shows_through`, its index 0 leaves what is there. This is
 * inline and has no branch for a pixel, so that the compiler does a whole row at once.
 */
static inline void cell_stamp(uint8_t *restrict row, size_t stride, const uint8_t *restrict tile,
                              size_t side, bool shows_through)
{
    const uint8_t kept = shows_through ? UINT8_MAX : 0;
    for (size_t y = 0; y < side; y++, row += stride, tile += side)
        for (size_t x = 0; x < side; x++)
            row[x] = tile[x] | (row[x] & (tile[x] == 0 ? kept : 0));
}

/* One drawing of such a picture. */
typedef struct {
    const CellPainter *painter;
    size_t columns;
    size_t rows;
    Blob *keys;
    void *tiles;
} Cells;

/* After either of these, call cells_close, also on failure. The first reads no pixel. */
bool cells_open_keys(Cells *cells, const Picture *picture, RetroarcError *error);
bool cells_open(Cells *cells, const Picture *picture, Palette *palette, RetroarcError *error);
void cells_close(Cells *cells);

static inline const uint64_t *cells_keys(const Cells *cells)
{
    return (const uint64_t *)cells->keys->bytes;
}

/*
 * Draws a row on a canvas that is one cell high. Rows must come in order on the same canvas, since
 * a cell that equals the one above it is left as it is.
 */
bool cells_draw_next_row(const Cells *cells, size_t row, Canvas *canvas, RetroarcError *error);
/* The `draw` of a Painter that has `cells`. */
bool cells_draw_picture(const Picture *picture, Canvas *canvas, RetroarcError *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cells, cells_close)

#endif
