/* Places a sprite's frames on its sheet, which is one picture of them all, by their sizes alone. */
#ifndef FORMATS_SHEETS_SHEET_LAYOUT_H
#define FORMATS_SHEETS_SHEET_LAYOUT_H

#include "formats/sheets/sprite.h"

/* Frames of any size, tallest first, a pixel apart. False if the sheet is past the limit. */
bool lay_out_in_rows(Sprite *sprite);

/* Frames of one size, in order and touching, as tile editors expect. */
bool lay_out_in_grid(Sprite *sprite, uint32_t columns);

/* The same, near square, since Tiled and graphics cards limit each side. */
bool lay_out_in_square(Sprite *sprite);

#endif
