#ifndef EXPORT_PNG_FILE_H
#define EXPORT_PNG_FILE_H

#include "export/picture.h"

/* The size of png_file_encode(picture, false), by arithmetic alone. */
size_t png_file_stored_size(const Picture *picture);

/* Draws the picture and encodes it. */
Blob *png_file_encode(const Picture *picture, bool compress, RetroarcError *error);

/* In place of the stored size, for a picture made of cells. It reads their grid, but no pixel. */
bool png_file_planned_size(const Picture *picture, uint64_t *size, RetroarcError *error);

#endif
