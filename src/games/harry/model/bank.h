/* Halloween Harry's archives: docs/formats/halloween-harry.md. */
#ifndef GAMES_HARRY_BANK_H
#define GAMES_HARRY_BANK_H

#include "base/blob.h"
#include "io/entry.h"
#include "io/store.h"

bool bank_identify(const uint8_t head[SOURCE_HEAD_SIZE]);

/* Appends each entry to `entries`, and a Source of its bytes to `sources`. */
bool bank_read(const Source *source, Store *store, Entries *entries, GPtrArray *sources,
               Problems *problems, RetroarcError *error);

/* The freeware's are, and the shareware's are not. */
static inline bool bank_is_compressed(const Entries *entries)
{
    return entries->len > 0 && entries_at(entries, 0)->decompressed != nullptr;
}

/* The intact bank `source`, whose entries are `old`, with the `edited` ones in their places. */
Blob *bank_write(const Source *source, const Entries *old, const EditedEntries *edited,
                 RetroarcError *error);
/* The FAT that finds the entries of a stored bank. The ends of names are kept from `old`. */
Blob *bank_write_index(const Source *source, const Entries *entries, const Blob *old,
                       RetroarcError *error);

Source *entry_source_stored(const Source *bank, const Entry *entry);

/* It is unpacked into `store` when it is first read. Of a cut entry it has what can be unpacked. */
Source *entry_source_compressed(const Source *bank, const Entry *entry, uint32_t size,
                                Store *store);

/* Decompresses it once. For damage the code is EINVAL, and the error gives only the cause. */
bool entry_source_prepare(const Source *source, RetroarcError *error);

bool dcl_identify(const uint8_t head[2]);

/*
 * Fills `out` as far as it can, and sets *made to how far that is. Returns nullptr if the stream
 * ends just as `out` is full; otherwise, what is wrong with it.
 */
const char *dcl_decompress(const Blob *stream, Blob *out, size_t *made);
/* Appends a stream that holds each byte as it is, which is all that the game needs. */
void dcl_append_literals(GString *out, const Blob *bytes);

#endif
