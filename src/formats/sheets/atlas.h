/* Says where a sprite's frames are on its sheet, in TexturePacker's two JSON forms. */
#ifndef FORMATS_SHEETS_ATLAS_H
#define FORMATS_SHEETS_ATLAS_H

#include "formats/sheets/sprite.h"

typedef enum {
    ATLAS_ARRAY, /* for Phaser and Aseprite */
    ATLAS_HASH,  /* for PixiJS, whose names are global and so start with the sprite's */
} AtlasForm;

bool atlas_write(GString *out, const Sprite *sprite, AtlasForm form, RetroarcError *error);

#endif
