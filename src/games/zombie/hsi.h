/* HSI Raw pictures: docs/formats/zombie-wars.md. */
#ifndef GAMES_ZOMBIE_HSI_H
#define GAMES_ZOMBIE_HSI_H

#include "formats/palette.h"
#include "formats/picture.h"
#include "io/source.h"

enum { HSI_HEADER_SIZE = 32 };

typedef struct {
    const Source *source;
    uint64_t offset;
    uint32_t width;
    uint32_t height;
    uint16_t color_count; /* 0: 24-bit pixels and no palette */
    uint16_t dpi[2];      /* horizontal, vertical; both 0 when there is no density */
} Hsi;

bool hsi_identify(const uint8_t *head, size_t size);

/* Whether an entry was a picture until its signature was damaged. */
bool hsi_is_damaged(const uint8_t header[HSI_HEADER_SIZE], const char *name);

/* `header` is what source_peek gives for `span`. An error gives only the cause. */
bool hsi_parse(const Source *source, Span span, const uint8_t header[HSI_HEADER_SIZE], Hsi *hsi,
               RetroarcError *error);

bool hsi_read_palette(const Hsi *hsi, Palette *palette, RetroarcError *error);
/* A copy of the intact picture `file`, with other pixels. */
Blob *hsi_replace_pixels(Blob *file, uint16_t width, uint16_t height, const Blob *pixels);

Picture hsi_picture(const Hsi *hsi);

#endif
