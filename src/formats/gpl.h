/* GIMP palette files, as GIMP, Aseprite and Krita save them. */
#ifndef FORMATS_GPL_H
#define FORMATS_GPL_H

#include "base/blob.h"
#include "formats/palette.h"

#include <glib.h>

#define GPL_SIGNATURE "GIMP Palette"

bool gpl_parse(const Blob *file, const char *path, Palette *palette, RetroarcError *error);

void gpl_write(GString *out, const Palette *palette, const char *name);

#endif
