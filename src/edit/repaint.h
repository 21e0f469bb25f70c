/* Turns an edited picture back into the game's pixels. */
#ifndef EDIT_REPAINT_H
#define EDIT_REPAINT_H

#include "formats/picture.h"
#include "formats/png/png_reader.h"

typedef struct {
    bool may_resize;
    bool nearest; /* rather than refuse a colour that is not in the palette */
    /* By index. Of those with the right colour the lowest wins, and only a 0 serves as the nearest.
     */
    uint8_t reluctance[PALETTE_SIZE];
} Repainting;

/*
 * Unpadded rows of indices, or of RGB if `original` has those. A pixel whose colour has not changed
 * keeps its index. An error gives only the cause.
 */
Blob *repaint(const Picture *original, const Bitmap *edited, const Repainting *rules,
              bool *is_changed, RetroarcError *error);

#endif
