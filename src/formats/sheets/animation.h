/* A sprite's sequences, played side by side as one moving picture. */
#ifndef FORMATS_SHEETS_ANIMATION_H
#define FORMATS_SHEETS_ANIMATION_H

#include "formats/sheets/sprite.h"

enum { ANIMATION_MOST_PARTS = 2 };

typedef struct {
    const Sprite *sprite;
    const char *name;
    uint16_t milliseconds; /* for each frame */
    size_t part_count;
    struct {
        uint32_t sequence; /* all are of one length, and their frames of one size */
        uint32_t x;
        uint32_t y;
    } parts[ANIMATION_MOST_PARTS];
} Animation;

/* `animation` must outlive the picture. */
Picture animation_picture(const Animation *animation);

#endif
