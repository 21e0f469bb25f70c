/* An entry of a bank as a source of its own, so that no parser cares whether it is packed. */
#ifndef GAMES_HARRY_ENTRY_SOURCE_H
#define GAMES_HARRY_ENTRY_SOURCE_H

#include "io/entry.h"
#include "io/packages/store.h"

Source *entry_source_stored(const Source *bank, const Entry *entry);

/* It is unpacked into `store` when it is first read. Of a cut entry it has what can be unpacked. */
Source *entry_source_compressed(const Source *bank, const Entry *entry, uint32_t size,
                                Store *store);

/*
 * Unpacks it, if need be. If it is damaged, the code is EINVAL and the error gives only the cause.
 */
bool entry_source_prepare(const Source *source, RetroarcError *error);

#endif
