/* A picture as a whole PNG or APNG file. */
#ifndef FORMATS_PNG_PNG_FILE_H
#define FORMATS_PNG_PNG_FILE_H

#include "formats/picture.h"

/* Draws the picture. Without `compress` it is stored, or planned if it is made of cells. */
Blob *png_file_encode(const Picture *picture, bool compress, RetroarcError *error);
/* The size of a stored one, by arithmetic alone. */
size_t png_file_stored_size(const Picture *picture);
/* The size of a planned one. It reads the grid of cells, but no pixel. */
bool png_file_planned_size(const Picture *picture, uint64_t *size, RetroarcError *error);

#endif
