#ifndef RENDER_ATLAS_H
#define RENDER_ATLAS_H

#include "render/sprite.h"

/* The "JSON array" form of TexturePacker and Aseprite. */
bool atlas_write(GString *out, const Sprite *sprite, RetroarcError *error);

#endif
