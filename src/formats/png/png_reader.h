/* Reads a PNG as any program may have saved it. */
#ifndef FORMATS_PNG_PNG_READER_H
#define FORMATS_PNG_PNG_READER_H

#include "base/blob.h"

/* Red, green, blue and alpha for each pixel; a wholly transparent one is four zeros. */
typedef struct {
    uint32_t width;
    uint32_t height;
    Blob *pixels;
} Bitmap;

/* An error gives only the cause. Call bitmap_clear either way. */
bool png_read_bitmap(const Blob *file, Bitmap *bitmap, RetroarcError *error);
void bitmap_clear(Bitmap *bitmap);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bitmap, bitmap_clear)

#endif
