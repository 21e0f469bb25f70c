/*
 * The parts of a file that the disk would not give. An index is read around them, so that one bad
 * sector costs only the files that need it.
 */
#ifndef IO_HOLES_H
#define IO_HOLES_H

#include "io/source.h"

enum { SECTOR_SIZE = 512 };

typedef struct {
    GArray *spans;       /* in order of offset; nullptr until a read fails */
    RetroarcError error; /* of the first failure */
} Holes;

/*
 * Like source_peek, but what cannot be read is noted as a hole and given as zeros. After a passing
 * error nothing more is read, since all that was read is to be thrown away.
 */
void holes_read(Holes *holes, const Source *source, Span span, uint8_t *bytes);

bool holes_touch(const Holes *holes, Span span);
void holes_clear(Holes *holes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Holes, holes_clear)

#endif
