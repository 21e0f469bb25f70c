#ifndef FORMATS_PALETTE_H
#define FORMATS_PALETTE_H

#include <stdint.h>

enum { PALETTE_SIZE = 256 };

typedef struct {
    uint8_t colors[PALETTE_SIZE][3]; /* red, green, blue; black from `count` on */
    unsigned count;
} Palette;

#endif
