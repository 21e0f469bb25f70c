#ifndef RENDER_MANIFEST_H
#define RENDER_MANIFEST_H

#include "formats/entry.h"

typedef struct {
    const char *format;
    const char *release; /* NULL if unknown */
    const Entries *entries;
    const GPtrArray *raw_names; /* one for each entry */
    const Problems *problems;
} Manifest;

bool manifest_write(GString *out, const Manifest *manifest, RetroarcError *error);

#endif
