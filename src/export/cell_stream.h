/*
 * A zlib stream for a picture made of square cells, planned from which cells are alike. A cell that
 * was seen lately becomes a reference to that one; any other is stored. The size thus follows from
 * the grid alone, with no pixel read.
 */
#ifndef EXPORT_CELL_STREAM_H
#define EXPORT_CELL_STREAM_H

#include "export/picture.h"

/* `keys` is what the picture's painter gives as its cells. */
size_t cell_stream_size(const Picture *picture, const Blob *keys);

/* No less than the size, with no planning. */
size_t cell_stream_bound(const Picture *picture);

/* Returns the end of what it wrote. */
uint8_t *cell_stream_write(uint8_t *out, const Picture *picture, const Blob *keys,
                           const Blob *scanlines);

#endif
