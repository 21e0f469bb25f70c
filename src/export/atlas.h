#ifndef EXPORT_ATLAS_H
#define EXPORT_ATLAS_H

#include "export/sprite.h"

/* The "JSON array" form of TexturePacker and Aseprite. */
bool atlas_write(GString *out, const Sprite *sprite, RetroarcError *error);

#endif
