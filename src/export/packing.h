/* Places a sprite's frames on its sheet, from their sizes alone. */
#ifndef EXPORT_PACKING_H
#define EXPORT_PACKING_H

#include "export/sprite.h"

/* Frames of any size, tallest first, a pixel apart. False if the sheet is past the limit. */
bool pack_shelves(Sprite *sprite);

/* Frames of one size, in order and touching, as tile editors expect. */
bool pack_grid(Sprite *sprite, uint32_t columns);

/* The same, near square, since Tiled and graphics cards limit each side. */
bool pack_square_grid(Sprite *sprite);

#endif
