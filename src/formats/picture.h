/* A picture that is described now and drawn later. */
#ifndef FORMATS_PICTURE_H
#define FORMATS_PICTURE_H

#include "formats/palette.h"
#include "io/source.h"

typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} Rect;

/*
 * Starts as all zeros, and for each later frame of an animation holds the one before. Rows lie
 * inside the PNG's scanlines, so that drawing needs no second copy.
 */
typedef struct {
    uint8_t *pixels;
    size_t stride;
    size_t channels;
    uint32_t frame;
    Palette palette;
} Canvas;

typedef struct Picture Picture;

typedef struct {
    /* Fills in the pixels and the palette. */
    bool (*draw)(const Picture *picture, Canvas *canvas, RetroarcError *error);
    /* nullptr unless the picture is a grid of cells; see cells.h. */
    const struct CellPainter *cells;
} Painter;

struct Picture {
    const Painter *painter;
    const RetroarcError *failure; /* if not nullptr, why nothing else is known of the picture */
    const void *subject;
    uint32_t item;
    uint32_t width;
    uint32_t height;
    uint16_t frames;       /* 0 for a still picture */
    uint16_t milliseconds; /* for each frame */
    uint16_t dpi[2];       /* 0 when unknown */
    bool true_color;       /* RGB rather than indices */
    bool transparent;      /* at index 0; in true colour, by a fourth channel */
};

static inline size_t picture_channels(const Picture *picture)
{
    return picture->true_color ? 3U + picture->transparent : 1;
}

/* A scanline is a row as a PNG has it: a filter byte, which is always 0 here, then the pixels. */
size_t picture_scanlines_size(const Picture *picture);
/* Clears `scanlines`, to be drawn in. */
Canvas canvas_on_scanlines(const Picture *picture, uint8_t *scanlines);

static inline uint8_t *canvas_at(const Canvas *canvas, size_t x, size_t y)
{
    return canvas->pixels + y * canvas->stride + x * canvas->channels;
}

void canvas_clear(Canvas *canvas, const Picture *picture);

/* A still, indexed picture as RGBA, with four zeros for a transparent pixel. */
Blob *picture_colors(const Picture *picture, RetroarcError *error);

/* Fills `rect` with the unpadded rows that the archive has at `offset`. */
bool canvas_read(Canvas *canvas, Rect rect, const Source *source, uint64_t offset,
                 RetroarcError *error);

#endif
