/*
 * zlib streams: compressed by libdeflate, or only stored. A function that writes at `out` returns
 * the end of what it wrote.
 */
#ifndef FORMATS_PNG_DEFLATER_H
#define FORMATS_PNG_DEFLATER_H

#include "base/blob.h"

/* The most that the stream for `size` bytes can take; for a stored one, exactly that. */
size_t deflater_bound(size_t size, bool compress);
/*
 * A whole stream, or nullptr for lack of memory. Bytes that are only stored may lie in `out`
 * itself, if they end no earlier than the stream will.
 */
uint8_t *deflater_write(uint8_t *out, const Blob *bytes, bool compress);

/* A stream in parts: its header, its blocks, and a checksum of the bytes that they stand for. */
enum { DEFLATER_HEADER_SIZE = 2, DEFLATER_CHECKSUM_SIZE = 4, DEFLATER_FIRST_CHECKSUM = 1 };

/* A stored block holds bytes as they are, after 32 bits that give their number. */
enum { DEFLATER_LONGEST_STORED = 65535 };
uint32_t deflater_stored_length_bits(size_t size);

uint8_t *deflater_write_header(uint8_t *out);
uint32_t deflater_checksum(uint32_t so_far, const Blob *bytes);
uint8_t *deflater_write_checksum(uint8_t *out, uint32_t checksum);

#endif
