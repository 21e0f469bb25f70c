/*
 * The chunks that a PNG file is made of. Each function writes at `out`, and returns the end of what
 * it wrote.
 */
#ifndef FORMATS_PNG_PNG_CHUNKS_H
#define FORMATS_PNG_PNG_CHUNKS_H

#include "formats/picture.h"

/* After the signature come the chunks, each its body's size, its type, its body and a checksum. */
enum { PNG_SIGNATURE_SIZE = 8, CHUNK_HEAD = 8, CHUNK_OVERHEAD = CHUNK_HEAD + 4 };

/* The signature and the chunks that come before the pixels. nullptr after a failure. */
uint8_t *chunks_write_header(uint8_t *out, const Picture *picture, const Palette *palette,
                             RetroarcError *error);
size_t chunks_header_size(const Picture *picture);
/* Wraps the body that is already in place, from out + CHUNK_HEAD to `body_end`. */
uint8_t *chunk_wrap(uint8_t *out, const char type[4], uint8_t *body_end);
/* The empty chunk that ends a file. */
uint8_t *chunks_write_end(uint8_t *out);

#endif
