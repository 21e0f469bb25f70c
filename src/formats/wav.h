/* Sounds in the WAV format, which are read as any program may have saved them. */
#ifndef FORMATS_WAV_H
#define FORMATS_WAV_H

#include "base/blob.h"

enum { WAV_HEADER_SIZE = 44 };

/* What comes before `count` unsigned 8-bit samples of one channel. `count` must be even. */
void wav_write_header(GString *out, uint32_t rate, uint32_t count);

/*
 * The sound as unsigned 8-bit samples of one channel, `rate` to a second. It fails if there would
 * be more than `most`. An error gives only the cause.
 */
Blob *wav_read(const Blob *file, uint32_t rate, size_t most, RetroarcError *error);

#endif
