#include "games/adventure/pictures.h"

#include "games/adventure/tile_shelf.h"
#include "games/adventure/zone.h"

static bool draw_whole(const Picture *picture, Canvas *canvas, uint64_t offset,
                       RetroarcError *error)
{
    const Game *game = picture->subject;
    canvas->palette = game->palette;
    return canvas_read(canvas, (Rect){0, 0, picture->width, picture->height}, game->source, offset,
                       error);
}

static uint64_t locate_startup(const Picture *picture)
{
    return ((const Game *)picture->subject)->sections[TAG_STUP].body.offset;
}

static bool draw_startup(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    return draw_whole(picture, canvas, locate_startup(picture), error);
}

Picture startup_picture(const Game *game)
{
    static const Painter PAINTER = {.draw = draw_startup, .locate = locate_startup};
    return (Picture){.painter = &PAINTER,
                     .failure = game_has_startup(game) ? NULL : game->holes.error.message,
                     .subject = game,
                     .width = STARTUP_SIDE,
                     .height = STARTUP_SIDE};
}

static uint64_t locate_tile(const Picture *picture)
{
    return game_tile_pixel_offset(picture->subject, picture->item);
}

bool tile_draw(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    return draw_whole(picture, canvas, locate_tile(picture), error);
}

Picture tile_picture(const Game *game, uint32_t tile)
{
    static const Painter PAINTER = {.draw = tile_draw, .locate = locate_tile};
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    const uint32_t flags = game_tile_flags(&reader, tile);
    return (Picture){.painter = &PAINTER,
                     .failure = reader.failed ? g_intern_string(error.message) : NULL,
                     .subject = game,
                     .item = tile,
                     .width = TILE_SIDE,
                     .height = TILE_SIDE,
                     .transparent = (flags & TILE_TRANSPARENT) != 0};
}

/* Written as a mask, with no branch, so that the compiler vectorises it. */
static void overlay_row(uint8_t *restrict target, const uint8_t *restrict pixels)
{
    for (size_t x = 0; x < TILE_SIDE; x++)
        target[x] = pixels[x] | (target[x] & (pixels[x] == 0 ? 0xFF : 0));
}

static void stamp(uint8_t *target, size_t stride, const uint8_t *record, size_t layer)
{
    const bool overlay = layer > 0 && (little_u32(record) & TILE_TRANSPARENT) != 0;
    const uint8_t *pixels = record + sizeof(uint32_t);
    for (size_t y = 0; y < TILE_SIDE; y++, target += stride, pixels += TILE_SIDE) {
        if (overlay)
            overlay_row(target, pixels);
        else
            memcpy(target, pixels, TILE_SIDE);
    }
}

static bool draw_zone(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Game *game = picture->subject;
    const ZoneRecord *zone = game_zone(game, (int)picture->item);
    g_autoptr(Blob) grid = zone_load_grid(game, zone, error);
    if (grid == NULL)
        return false;
    g_autoptr(TileShelf) shelf = tile_shelf_borrow(game);

    canvas->palette = game->palette;
    for (size_t cell = 0; cell < (size_t)zone->width * zone->height; cell++) {
        uint8_t *target =
            canvas_at(canvas, cell % zone->width * TILE_SIDE, cell / zone->width * TILE_SIDE);
        for (size_t layer = 0; layer < ZONE_LAYERS; layer++) {
            uint16_t tile = zone_grid_tile(game, grid, cell * ZONE_LAYERS + layer);
            if (tile == NO_ID)
                continue;
            const uint8_t *record = tile_shelf_fetch(shelf, tile, error);
            if (record == NULL)
                return false;
            stamp(target, canvas->stride, record, layer);
        }
    }
    return true;
}

static Blob *zone_cells(const Picture *picture, RetroarcError *error)
{
    const Game *game = picture->subject;
    const size_t cell_size = ZONE_LAYERS * sizeof(uint16_t);
    g_autoptr(Blob) grid = zone_load_grid(game, game_zone(game, (int)picture->item), error);
    Blob *keys = grid != NULL ? blob_new(grid->size / cell_size * sizeof(uint64_t), error) : NULL;
    for (size_t cell = 0; keys != NULL && cell < grid->size / cell_size; cell++) {
        const uint8_t *tiles = grid->bytes + cell * cell_size;
        ((uint64_t *)keys->bytes)[cell] = (uint64_t)little_u16(tiles + 4) << 32 | little_u32(tiles);
    }
    return keys;
}

Picture zone_picture(const Game *game, const ZoneRecord *zone)
{
    static const Painter PAINTER = {.draw = draw_zone, .cells = zone_cells, .cell_side = TILE_SIDE};
    return (Picture){.painter = &PAINTER,
                     .failure = zone->state == RECORD_UNREADABLE ? game->holes.error.message : NULL,
                     .subject = game,
                     .item = zone->id,
                     .width = (uint32_t)zone->width * TILE_SIDE,
                     .height = (uint32_t)zone->height * TILE_SIDE};
}
