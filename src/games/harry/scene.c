#include "games/harry/scene.h"

#include "formats/cells.h"
#include "formats/tiled/tiled.h"

enum { TILESET_COLUMNS = 16, TILESET_SIDE = TILESET_COLUMNS * TILE_SIDE };

/* Tiles that a short file lacks are blank. It may lie in another bank, so it is verified. */
static void *load_tiles(const Picture *picture, Palette *palette, RetroarcError *error)
{
    const Scene *scene = picture->subject;
    const size_t size = (size_t)INVISIBLE_WALL * TILE_BYTES;
    g_autofree uint8_t *tiles = g_malloc0_n(TILE_COUNT + 1, TILE_BYTES);
    *palette = scene->level->palette;
    const bool loaded = source_peek(scene->tiles, source_whole(scene->tiles), tiles, size, error) &&
                        source_verify(scene->tiles, error);
    return loaded ? g_steal_pointer(&tiles) : NULL;
}

/* A cell's key is its back tile, with its front tile in the next byte. */
static Blob *level_keys(const Picture *picture, RetroarcError *error)
{
    const Level *level = ((const Scene *)picture->subject)->level;
    const size_t count = (size_t)level->width * level->height;
    g_autoptr(Blob) cells = source_load(level->source, level->cells, error);
    Blob *keys = cells != NULL ? blob_new(count * sizeof(uint64_t), error) : NULL;
    for (size_t i = 0; keys != NULL && i < count; i++)
        ((uint64_t *)keys->bytes)[i] = (uint64_t)cells->bytes[count + i] << 8 | cells->bytes[i];
    return keys;
}

static bool draw_cell(void *tiles, uint64_t key, uint8_t *corner, size_t stride,
                      G_GNUC_UNUSED RetroarcError *error)
{
    for (size_t layer = 0; layer < LEVEL_LAYERS; layer++, key >>= 8)
        cell_stamp(corner, stride, (const uint8_t *)tiles + (key & UINT8_MAX) * TILE_BYTES,
                   TILE_SIDE, layer > 0);
    return true;
}

Picture scene_picture(const Scene *scene)
{
    static const CellPainter CELLS = {TILE_SIDE, level_keys, load_tiles, g_free, draw_cell};
    static const Painter PAINTER = {.draw = cells_draw_picture, .cells = &CELLS};
    return (Picture){&PAINTER, scene->failure, .subject = scene,
                     .width = (uint32_t)scene->level->width * TILE_SIDE,
                     .height = (uint32_t)scene->level->height * TILE_SIDE};
}

/* A solid tile is a grey square, and any other a dot. */
static uint8_t *draw_stand_ins(const Level *level, Palette *palette)
{
    enum { GREY = 1, DOT_MARGIN = TILE_SIDE / 2 - 1 };
    *palette = (Palette){.colors[GREY] = {160, 160, 160}, .count = GREY + 1};
    uint8_t *tiles = g_malloc0_n(TILE_COUNT, TILE_BYTES);
    for (size_t tile = 0; tile < INVISIBLE_WALL; tile++) {
        const size_t margin = level->tile_flags[tile] == 0 ? 1 : DOT_MARGIN;
        for (size_t y = margin; y < TILE_SIDE - margin; y++)
            memset(tiles + tile * TILE_BYTES + y * TILE_SIDE + margin, GREY,
                   TILE_SIDE - 2 * margin);
    }
    return tiles;
}

static bool draw_tileset(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Scene *scene = picture->subject;
    g_autofree uint8_t *tiles = scene->tiles != NULL
                                    ? load_tiles(picture, &canvas->palette, error)
                                    : draw_stand_ins(scene->level, &canvas->palette);
    for (size_t i = 0; tiles != NULL && i < TILE_COUNT; i++)
        cell_stamp(
            canvas_at(canvas, i % TILESET_COLUMNS * TILE_SIDE, i / TILESET_COLUMNS * TILE_SIDE),
            canvas->stride, tiles + i * TILE_BYTES, TILE_SIDE, false);
    return tiles != NULL;
}

Picture scene_tileset_picture(const Scene *scene)
{
    static const Painter PAINTER = {.draw = draw_tileset};
    return (Picture){&PAINTER,
                     scene->failure,
                     .subject = scene,
                     .width = TILESET_SIDE,
                     .height = TILESET_SIDE,
                     .transparent = true};
}

static json_t *tile_json(void *level, size_t index)
{
    json_t *properties = json_array();
    tiled_add_int(&properties, "flags", ((const Level *)level)->tile_flags[index]);
    return json_pack("{s:i, s:o}", "id", (int)index, "properties", properties);
}

static json_t *objects_json(const Level *level)
{
    json_t *objects = json_array();
    for (size_t i = 0; i < level->actor_count; i++) {
        const Actor *actor = &level->actors[i];
        if (actor->type == EMPTY_SLOT)
            continue;
        json_t *properties = json_array();
        tiled_add_int(&properties, "type_id", actor->type);
        if (actor->frame != NO_ACTOR_FRAME)
            tiled_add_int(&properties, "frame", actor->frame);
        json_append(&objects, tiled_object(i + 1, "", "actor", actor->x, actor->y, actor->width,
                                           actor->height, -1, properties));
    }
    return objects;
}

bool scene_write_map(GString *out, const Scene *scene, RetroarcError *error)
{
    const Level *level = scene->level;
    g_autoptr(Blob) stored = source_load(level->source, level->cells, error);
    if (stored == NULL)
        return false;
    g_autofree int *cells = g_new(int, stored->size);
    for (size_t i = 0; i < stored->size; i++)
        cells[i] = stored->bytes[i] < FIRST_EMPTY_CELL ? stored->bytes[i] + 1 : 0;
    json_t *start =
        tiled_object((size_t)level->actor_count + 1, "start", "start", level->start_x * TILE_SIDE,
                     level->start_y * TILE_SIDE, 0, 0, -1, json_array());
    TiledLayer layers[] = {
        {"back", .cells = cells},
        {"front", .cells = cells + stored->size / LEVEL_LAYERS},
        {"actors", .objects = objects_json(level), .color = "#ff4040"},
        {"start", .objects = json_pack("[o]", start), .color = "#40ff40"},
    };
    g_autofree char *image = g_strconcat(scene->stem, TILESET_ENDING, NULL);
    const TiledTileset tileset = {
        "tiles",
        image,
        TILESET_SIDE,
        TILESET_SIDE,
        TILE_SIDE,
        TILE_COUNT + 1,
        {.count = TILE_COUNT, .record = tile_json, .context = (void *)level}};
    const TiledMap map = {level->width, level->height, level->palette.colors[0], tileset,
                          json_array(), layers,        G_N_ELEMENTS(layers)};
    return tiled_write_map(out, &map, error);
}
