/* Zombie Wars sprites: docs/formats/zombie-wars.md. */
#ifndef GAMES_ZOMBIE_SPR_H
#define GAMES_ZOMBIE_SPR_H

#include "formats/sheets/frame_scan.h"
#include "io/entry.h"

bool spr_identify(const char *name);

/*
 * Returns the whole frames (StoredFrame), empty ones included. If a read error hides the rest,
 * *failure is set to that error.
 */
GArray *spr_read(const Source *source, const Entry *entry, FrameBudget *frame_budget,
                 Problems *problems, const RetroarcError **failure);

#endif
