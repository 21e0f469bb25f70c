/* Whole zlib streams: compressed by libdeflate, or only stored. */
#ifndef EXPORT_DEFLATER_H
#define EXPORT_DEFLATER_H

#include "base/blob.h"

/* The most that the stream for `size` bytes can take; for a stored one, exactly that. */
size_t deflater_bound(size_t size, bool compress);

/*
 * Returns the stream's size, or 0 for lack of memory. Bytes that are only stored may lie in `out`
 * itself, if they end no earlier than the stream will.
 */
size_t deflater_write(const Blob *bytes, bool compress, uint8_t *out);

#endif
