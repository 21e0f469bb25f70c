/* PCX pictures of the one kind that the game has: 256 colours, run-length coded. */
#ifndef GAMES_HARRY_PCX_H
#define GAMES_HARRY_PCX_H

#include "formats/picture.h"

typedef struct {
    const Source *source;
    Span runs;
    uint32_t width;
    uint32_t height;
    uint32_t row_size; /* with its padding */
    Palette palette;
} Pcx;

bool pcx_identify(const uint8_t head[4]);
/* For a file that pcx_identify takes: false if it has several planes, as one in true colour does.
 */
bool pcx_has_one_plane(const Source *source);

/* Checks all of it. For damage the code is EINVAL, and the error gives only the cause. */
bool pcx_parse(const Source *source, Span span, Pcx *pcx, RetroarcError *error);

/* With `canvas` nullptr it only checks the pixels. */
bool pcx_draw(const Pcx *pcx, Canvas *canvas, RetroarcError *error);

Picture pcx_picture(const Pcx *pcx);

/* Appends the runs for unpadded rows of the picture's size. */
void pcx_append_runs(GString *out, const Pcx *pcx, const uint8_t *pixels);

#endif
