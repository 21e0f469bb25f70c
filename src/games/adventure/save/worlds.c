/* A whole world, as one picture and for Tiled. */
#include "games/adventure/save/views.h"

#include "formats/cells.h"
#include "games/adventure/views/pictures.h"

static Blob *world_keys(const Picture *picture, RetroarcError *error)
{
    const Save *save = picture->subject;
    const World *world = &save->worlds[picture->item];
    const size_t side = (size_t)world->side;
    const size_t stride = side * SECTOR_CELLS;
    g_autoptr(Blob) keys = blob_new(stride * stride * sizeof(uint64_t), error);
    if (keys == nullptr)
        return nullptr;
    memset(keys->bytes, UINT8_MAX, keys->size); /* no tile in any layer */
    for (size_t i = 0; i < world_size(world); i++) {
        const ZoneRecord *zone = game_zone(&save->game, world->sectors[i].zone);
        if (zone == nullptr)
            continue;
        g_autoptr(Blob) grid = zone_load_grid(&save->game, zone, error);
        if (grid == nullptr)
            return nullptr;
        uint64_t *corner = (uint64_t *)keys->bytes + (i / side * stride + i % side) * SECTOR_CELLS;
        for (size_t cell = 0; cell < (size_t)SECTOR_CELLS * SECTOR_CELLS; cell++)
            corner[cell / SECTOR_CELLS * stride + cell % SECTOR_CELLS] = cell_key(grid, cell);
    }
    return g_steal_pointer(&keys);
}

static void *open_tiles(const Picture *picture, Palette *palette,
                        [[maybe_unused]] RetroarcError *error)
{
    const Game *game = &((const Save *)picture->subject)->game;
    *palette = *game->palette;
    return (void *)game;
}

Picture world_picture(const Save *save, uint32_t world)
{
    static const CellPainter CELLS = {TILE_SIDE, world_keys, open_tiles, nullptr, cell_draw};
    static const Painter PAINTER = {.draw = cells_draw_picture, .cells = &CELLS};
    const uint32_t side = (uint32_t)save->worlds[world].side * SECTOR_PIXELS;
    return (Picture){
        .painter = &PAINTER, .subject = save, .item = world, .width = side, .height = side};
}

bool world_write_tiled(GString *out, const Save *save, uint32_t world, RetroarcError *error)
{
    json_t *maps = json_array();
    for (const Sector *sector = nullptr; (sector = save_next_sector(save, sector)) != nullptr;) {
        if (sector->world != &save->worlds[world])
            continue;
        const int start = sector->world->start;
        /* clang-format off */
        json_append(&maps, json_pack("{s:o, s:i, s:i, s:i, s:i}",
                                     "fileName", json_take_string(zone_file_name(&save->game, sector->zone, ".tmj")),
                                     "x", (sector->x - start) * SECTOR_PIXELS,
                                     "y", (sector->y - start) * SECTOR_PIXELS,
                                     "width", SECTOR_PIXELS, "height", SECTOR_PIXELS));
        /* clang-format on */
    }
    g_autoptr(json_t) records = maps;
    const JsonList list = json_list_of("maps", records);
    return json_write_object(
        out, json_pack("{s:s, s:b}", "type", "world", "onlyShowAdjacentMaps", false), &list, 1,
        error);
}
