/* Reads a PNG as any program may have saved it. */
#ifndef FORMATS_PNG_PNG_READER_H
#define FORMATS_PNG_PNG_READER_H

#include "base/blob.h"
#include "formats/picture.h"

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

/* The unpadded rows of a PNG that has a palette. An error gives only the cause. */
Blob *png_read_indices(const Blob *file, RetroarcError *error);

/* The quick test: whether `copy` is `original`, a file of `picture`, but compressed otherwise. */
bool png_files_differ_only_in_compression(const Blob *copy, const Blob *original,
                                          const Picture *picture);
/* Whether both show the same, in every frame if they are animations, however they were saved. */
bool png_files_look_alike(const Blob *first, const Blob *second);

#endif
