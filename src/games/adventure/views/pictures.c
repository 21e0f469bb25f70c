#include "games/adventure/views/pictures.h"

#include "formats/cells.h"
#include "games/adventure/model/game.h"
#include "games/adventure/model/zone.h"

static bool draw_startup(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Game *game = picture->subject;
    canvas->palette = *game->palette;
    return canvas_read(canvas, (Rect){0, 0, picture->width, picture->height}, game->source,
                       game->sections[TAG_STUP].body.offset, error);
}

Picture startup_picture(const Game *game)
{
    static const Painter PAINTER = {.draw = draw_startup};
    return (Picture){.painter = &PAINTER,
                     .failure = game_has_startup(game) ? nullptr : &game->holes.error,
                     .subject = game,
                     .width = STARTUP_SIDE,
                     .height = STARTUP_SIDE};
}

bool tile_draw(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Game *game = picture->subject;
    const uint8_t *record = tiles_record(game, picture->item, error);
    canvas->palette = *game->palette;
    if (record != nullptr)
        cell_stamp(canvas->pixels, canvas->stride, record + TILE_FLAGS_SIZE, TILE_SIDE, false);
    return record != nullptr;
}

Picture tile_picture(const Game *game, uint32_t tile)
{
    static const Painter PAINTER = {.draw = tile_draw};
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    const uint32_t flags = game_tile_flags(&reader, tile);
    return (Picture){.painter = &PAINTER,
                     .failure = reader.failed ? error_keep(&error) : nullptr,
                     .subject = game,
                     .item = tile,
                     .width = TILE_SIDE,
                     .height = TILE_SIDE,
                     .transparent = (flags & TILE_TRANSPARENT) != 0};
}

static Blob *zone_keys(const Picture *picture, RetroarcError *error)
{
    const Game *game = picture->subject;
    const ZoneRecord *zone = game_zone(game, (int)picture->item);
    const size_t count = (size_t)zone->header.width * zone->header.height;
    g_autoptr(Blob) grid = zone_load_grid(game, zone, error);
    Blob *keys = grid != nullptr ? blob_new(count * sizeof(uint64_t), error) : nullptr;
    for (size_t cell = 0; keys != nullptr && cell < count; cell++)
        ((uint64_t *)keys->bytes)[cell] = cell_key(grid, cell);
    return keys;
}

static void *open_tiles(const Picture *picture, Palette *palette,
                        [[maybe_unused]] RetroarcError *error)
{
    const Game *game = picture->subject;
    *palette = *game->palette;
    return (void *)game;
}

bool cell_draw(void *game, uint64_t key, uint8_t *corner, size_t stride, RetroarcError *error)
{
    for (size_t layer = 0; layer < ZONE_LAYERS; layer++, key >>= 16) {
        if (layer > 0 && (uint16_t)key == NO_ID)
            continue;
        const uint8_t *record = tiles_record(game, (uint16_t)key, error);
        if (record == nullptr)
            return false;
        const bool shows_through = layer > 0 && (little_u32(record) & TILE_TRANSPARENT) != 0;
        cell_stamp(corner, stride, record + TILE_FLAGS_SIZE, TILE_SIDE, shows_through);
    }
    return true;
}

Picture zone_picture(const Game *game, const ZoneRecord *zone)
{
    static const CellPainter CELLS = {TILE_SIDE, zone_keys, open_tiles, nullptr, cell_draw};
    static const Painter PAINTER = {.draw = cells_draw_picture, .cells = &CELLS};
    return (Picture){.painter = &PAINTER,
                     .failure = zone->state == RECORD_UNREADABLE ? &game->holes.error : nullptr,
                     .subject = game,
                     .item = zone->id,
                     .width = (uint32_t)zone->header.width * TILE_SIDE,
                     .height = (uint32_t)zone->header.height * TILE_SIDE};
}
