/*
 * A checksum of each range that has been read from a file. A rename or a chmod moves a file's
 * status just as a rewrite does, and only the bytes can tell them apart.
 */
#ifndef IO_JOURNAL_H
#define IO_JOURNAL_H

#include "io/source.h"

typedef struct Journal Journal;

Journal *journal_new(const struct stat *status);
void journal_free(Journal *journal);

/* Reads from the file, and notes what it got. Errors name `shown`. */
bool journal_read(Journal *journal, int descriptor, Span span, uint8_t *bytes, const char *shown,
                  RetroarcError *error);

/* Whether all that was read is in the file as it is now. Once it is not, this fails for good. */
bool journal_verify(Journal *journal, int descriptor, const char *shown, RetroarcError *error);

#endif
