/* A picture as a whole PNG or APNG file. */
#ifndef FORMATS_PNG_PNG_FILE_H
#define FORMATS_PNG_PNG_FILE_H

#include "formats/cells.h"
#include "formats/picture.h"

/* Draws the picture. Without `compress` it is stored, or planned if it is made of cells. */
Blob *png_file_encode(const Picture *picture, bool compress, RetroarcError *error);
/* The size of a stored one, by arithmetic alone. */
size_t png_file_stored_size(const Picture *picture);
/* The size of a planned one. It reads the grid of cells, but no pixel. */
bool png_file_planned_size(const Picture *picture, uint64_t *size, RetroarcError *error);

size_t cell_stream_size(const Cells *cells);
/* No less than the size, with no planning. */
size_t cell_stream_bound(const Picture *picture);
/* Draws the cells, one row at a time. Returns the end of what it wrote, or nullptr. */
uint8_t *cell_stream_write(uint8_t *out, const Cells *cells, RetroarcError *error);

#endif
