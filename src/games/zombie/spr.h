/* Zombie Wars sprites: docs/formats/zombie-wars.md. */
#ifndef GAMES_ZOMBIE_SPR_H
#define GAMES_ZOMBIE_SPR_H

#include "io/entry.h"

typedef struct {
    uint64_t pixel_offset;
    uint16_t width;
    uint16_t height;
} SprFrame;

bool spr_identify(const char *name);

/*
 * Returns the whole frames (SprFrame), empty ones included. `frame_budget` is shared by an
 * archive's sprites: entries can overlap, so the file's size does not bound the work. If a read
 * error hides the rest, *failure is set to its message.
 */
GArray *spr_read(const Source *source, const Entry *entry, size_t *frame_budget, Problems *problems,
                 const char **failure);

#endif
