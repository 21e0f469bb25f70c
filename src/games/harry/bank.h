/* Halloween Harry's archives: docs/formats/halloween-harry.md. */
#ifndef GAMES_HARRY_BANK_H
#define GAMES_HARRY_BANK_H

#include "io/entry.h"
#include "io/packages/store.h"

bool bank_identify(const uint8_t head[SOURCE_HEAD_SIZE]);

/* Appends each entry to `entries`, and a Source of its bytes to `sources`. */
bool bank_read(const Source *source, Store *store, Entries *entries, GPtrArray *sources,
               Problems *problems, RetroarcError *error);

#endif
