/* manifest.json: an archive's entries, checksum and problems. */
#ifndef VFS_MANIFEST_H
#define VFS_MANIFEST_H

#include "io/entry.h"

typedef struct {
    const char *format;
    const char *release;  /* NULL if unknown */
    const char *encoding; /* NULL for a format whose text has no choice of one */
    const char *encoding_reason;
    const Source *source; /* NULL if only the manifest's size is wanted */
    const Entries *entries;
    const GPtrArray *raw_names; /* one for each entry */
    const Problems *problems;
} Manifest;

bool manifest_write(GString *out, const Manifest *manifest, RetroarcError *error);

#endif
