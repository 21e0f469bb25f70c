/*
 * A checksum of each range that has been read from a file. A rename or a chmod moves a file's
 * status just as a rewrite does, and only the bytes can tell them apart.
 */
#ifndef IO_DISK_CHECKSUMS_H
#define IO_DISK_CHECKSUMS_H

#include "io/source.h"

typedef struct Checksums Checksums;

Checksums *checksums_new(const struct stat *status);
void checksums_free(Checksums *checksums);

/* Reads from the file, and notes what it got. Errors name `shown`. */
bool checksums_read(Checksums *checksums, int descriptor, Span span, uint8_t *bytes,
                    const char *shown, RetroarcError *error);

/* Whether all that was read is in the file as it is now. Once it is not, this fails for good. */
bool checksums_verify(Checksums *checksums, int descriptor, const char *shown,
                      RetroarcError *error);

#endif
