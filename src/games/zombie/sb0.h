/* Zombie Wars archives: docs/formats/zombie-wars.md. */
#ifndef GAMES_ZOMBIE_SB0_H
#define GAMES_ZOMBIE_SB0_H

#include "io/entry.h"

bool sb0_identify(const uint8_t *head, size_t size);

/* Appends the table's entries, in table order. Records that cannot be read are a problem. */
bool sb0_read(const Source *source, Entries *entries, Problems *problems, RetroarcError *error);

#endif
