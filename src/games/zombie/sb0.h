/* Zombie Wars archives: docs/formats/zombie-wars.md. */
#ifndef GAMES_ZOMBIE_SB0_H
#define GAMES_ZOMBIE_SB0_H

#include "io/entry.h"

/* The table of an intact archive: a record for each entry, and one that ends it. */
enum { SB0_NAME_SIZE = 12, SB0_OFFSET_FIELD = 13, SB0_SIZE_FIELD = 17, SB0_RECORD_SIZE = 21 };

uint64_t sb0_record_offset(size_t index);

bool sb0_identify(const uint8_t *head, size_t size);

/* Appends the table's entries, in table order. Records that cannot be read are a problem. */
bool sb0_read(const Source *source, Entries *entries, Problems *problems, RetroarcError *error);

#endif
