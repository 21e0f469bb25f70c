/* Changes to a file, each the replacement of a run of its bytes. All other bytes are kept. */
#ifndef EDIT_SPLICES_H
#define EDIT_SPLICES_H

#include "io/source.h"

typedef struct {
    Span span; /* in the original; empty to insert, after any earlier insertion there */
    GString *bytes;
    const char *author; /* the edit that asks for it */
} Splice;

/* Of Splice, in order of offset. */
typedef GArray Splices;

Splices *splices_new(void);

/*
 * Takes the splice's bytes. Returns NULL, or the author of another splice that changes some of the
 * same bytes in another way.
 */
const char *splices_add(Splices *splices, Splice splice);

/* How much longer the splices that start inside `span` make it. */
int64_t splices_growth(const Splices *splices, Span span);

Blob *splices_apply(const Splices *splices, const Source *original, RetroarcError *error);

#endif
