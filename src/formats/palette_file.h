#ifndef FORMATS_PALETTE_FILE_H
#define FORMATS_PALETTE_FILE_H

#include "formats/palette.h"

#include <glib.h>

/* A GIMP palette. */
void palette_file_write(GString *out, const Palette *palette, const char *name);

#endif
