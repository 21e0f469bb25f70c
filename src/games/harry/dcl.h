/* PKWARE's Data Compression Library format, which the freeware release's banks use. */
#ifndef GAMES_HARRY_DCL_H
#define GAMES_HARRY_DCL_H

#include "base/blob.h"

bool dcl_identify(const uint8_t head[2]);

/*
 * Fills `out` as far as it can, and sets *made to how far that is. Returns NULL if the stream ends
 * just as `out` is full; otherwise, what is wrong with it.
 */
const char *dcl_decompress(const Blob *stream, Blob *out, size_t *made);

#endif
