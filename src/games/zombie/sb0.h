/* Zombie Wars archives: docs/formats/zombie-wars.md. */
#ifndef GAMES_ZOMBIE_SB0_H
#define GAMES_ZOMBIE_SB0_H

#include "io/entry.h"

enum { SB0_NAME_SIZE = 12 };

/* An entry as it is to be written. */
typedef struct {
    GString *name; /* only for a new one */
    Blob *bytes;   /* NULL to keep the original's */
} Sb0Entry;

bool sb0_identify(const uint8_t *head, size_t size);

/* Appends the table's entries, in table order. Records that cannot be read are a problem. */
bool sb0_read(const Source *source, Entries *entries, Problems *problems, RetroarcError *error);
/*
 * The intact archive `source`, whose entries are `old`, with the changes in `entries`: a Sb0Entry
 * for each of those, and then the new ones. What lies between entries stays there.
 */
Blob *sb0_write(const Source *source, const Entries *old, const GArray *entries,
                RetroarcError *error);

#endif
