/* The pictures of a DTA or DAW. */
#ifndef GAMES_ADVENTURE_VIEWS_PICTURES_H
#define GAMES_ADVENTURE_VIEWS_PICTURES_H

#include "formats/picture.h"
#include "games/adventure/model/game.h"
#include "games/adventure/model/reader.h"

Picture startup_picture(const Game *game);
Picture tile_picture(const Game *game, uint32_t tile);
/* Draws the tile that is the picture's item. */
bool tile_draw(const Picture *picture, Canvas *canvas, RetroarcError *error);
/* The key of a cell of a grid: its three tile ids, the lowest layer in the lowest bits. */
static inline uint64_t cell_key(const Blob *grid, size_t cell)
{
    const uint8_t *tiles = grid->bytes + cell * ZONE_LAYERS * sizeof(uint16_t);
    return (uint64_t)little_u16(tiles + 4) << 32 | little_u32(tiles);
}

/* For a CellPainter with such keys, whose tiles are a Game. */
bool cell_draw(void *game, uint64_t key, uint8_t *corner, size_t stride, RetroarcError *error);
Picture zone_picture(const Game *game, const ZoneRecord *zone);

/* Yoda Stories' default. Indiana Jones' is not known, and gets the same. */
enum { TICK_MILLISECONDS = 140 };

bool cycles_turn_index(Dialect dialect, uint8_t index);

/* Reads the tile. *picture becomes one period of it, with no frames if nothing in it cycles. */
bool cycles_tile_picture(const Game *game, uint32_t tile, Picture *picture, RetroarcError *error);

bool cycles_write(GString *out, Reader *reader);

#endif
