/*
 * A zlib stream for a picture made of cells, planned from which cells are alike. A cell that was
 * seen lately becomes a reference to that one; any other is stored. The size thus follows from the
 * grid alone, with no pixel read.
 */
#ifndef FORMATS_PNG_CELL_STREAM_H
#define FORMATS_PNG_CELL_STREAM_H

#include "formats/cells.h"

size_t cell_stream_size(const Cells *cells);
/* No less than the size, with no planning. */
size_t cell_stream_bound(const Picture *picture);
/* Draws the cells, one row at a time. Returns the end of what it wrote, or NULL. */
uint8_t *cell_stream_write(uint8_t *out, const Cells *cells, RetroarcError *error);

#endif
