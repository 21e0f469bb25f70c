/* Whether two PNG files with different bytes are the same picture. */
#ifndef FORMATS_PNG_PNG_COMPARE_H
#define FORMATS_PNG_PNG_COMPARE_H

#include "formats/picture.h"

/* The quick test: whether `copy` is `original`, a file of `picture`, but compressed otherwise. */
bool png_files_differ_only_in_compression(const Blob *copy, const Blob *original,
                                          const Picture *picture);
/* Whether both show the same, in every frame if they are animations, however they were saved. */
bool png_files_look_alike(const Blob *first, const Blob *second);

#endif
