/*
 * A stored PNG of which any piece can be made alone, so that a large one is never in memory whole.
 * Each band of rows is a chunk of its own. Only the last few bytes, a checksum, take drawing all of
 * them. The picture's painter must have `draw_band`.
 */
#ifndef FORMATS_PNG_PNG_BANDS_H
#define FORMATS_PNG_PNG_BANDS_H

#include "formats/picture.h"

uint64_t png_bands_size(const Picture *picture);
/* `span` must lie inside the file. */
Blob *png_bands_read(const Picture *picture, Span span, RetroarcError *error);

#endif
