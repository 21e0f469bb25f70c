/* Takes a picture's colours from a file without loading it as an archive. */
#ifndef GAMES_ZOMBIE_PALETTE_SEARCH_H
#define GAMES_ZOMBIE_PALETTE_SEARCH_H

#include "formats/palette.h"
#include "io/source.h"

/* A Format's find_palette. */
char *zombie_find_palette(const Source *source, const char *wanted, Palette *palette,
                          RetroarcError *error);

#endif
