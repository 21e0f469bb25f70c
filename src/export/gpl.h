/* GIMP palette files, as GIMP, Aseprite and Krita save them. */
#ifndef EXPORT_GPL_H
#define EXPORT_GPL_H

#include "base/blob.h"
#include "export/palette.h"

#define GPL_SIGNATURE "GIMP Palette"

bool gpl_parse(const Blob *file, const char *path, Palette *palette, RetroarcError *error);

#endif
