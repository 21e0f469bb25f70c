#include "games/adventure/views/maps.h"

#include "formats/tiled/tiled.h"
#include "games/adventure/model/vocabulary.h"

enum { GULONG_BITS = 8 * sizeof(gulong) };

/* The tiles that a tileset describes. */
typedef struct {
    Reader *reader;
    const uint16_t *ids; /* nullptr for all */
} Described;

const char *const ZONE_MAP_LAYERS[MAP_LAYERS] = {"floor", "objects", "roof", "hotspots",
                                                 "monsters"};

const TileProperty TILE_PROPERTIES[] = {
    {"blocks", tile_blocks}, {"pushable", tile_is_pushable}, {"doorway", tile_is_doorway}};

static bool write_tile(GString *out, void *context, size_t index, RetroarcError *error)
{
    const Described *described = context;
    const int tile = described->ids != nullptr ? described->ids[index] : (int)index;
    const uint32_t flags = game_tile_flags(described->reader, (size_t)tile);
    json_write_template(out, "{\"id\": #, \"type\": \"", &tile);
    g_string_append(g_string_append(out, tile_kind_name(tile_kind(flags))),
                    "\", \"properties\": [");
    char *name = game_tile_name(described->reader, tile);
    if (name != nullptr) {
        if (!json_write_value(out, tiled_property("name", "string", json_take_string(name)), error))
            return false;
        g_string_append(out, ", ");
    }
    for (size_t i = 0; i < TILE_PROPERTY_COUNT; i++) {
        g_string_append(out, i > 0 ? ", {\"name\": \"" : "{\"name\": \"");
        g_string_append(out, TILE_PROPERTIES[i].name);
        g_string_append(out, TILE_PROPERTIES[i].holds(flags)
                                 ? "\", \"type\": \"bool\", \"value\": true}"
                                 : "\", \"type\": \"bool\", \"value\": false}");
    }
    g_string_append(out, "]}");
    return true;
}

static TiledTileset tileset_of(const Sprite *tiles, Described *described, size_t count)
{
    const Game *game = described->reader->game;
    if (tiles == nullptr)
        return (TiledTileset){.side = TILE_SIDE};
    return (TiledTileset){game_title(game->dialect),
                          TILESET_IMAGE,
                          tiles->sheet_width,
                          tiles->sheet_height,
                          TILE_SIDE,
                          game->tile_count,
                          {.count = count, .context = described, .write = write_tile}};
}

bool map_write_tileset(GString *out, const Game *game, const Sprite *tiles, RetroarcError *error)
{
    Reader reader = reader_of(game, error);
    Described all = {&reader, nullptr};
    const TiledTileset tileset = tileset_of(tiles, &all, game->tile_count);
    return tiled_write_tileset(out, &tileset, error) && !reader.failed;
}

/* `used` has a bit for each tile; `cell` is a tile's id plus 1, or 0. */
static void mark(gulong *used, json_int_t cell)
{
    if (cell > 0)
        used[(cell - 1) / GULONG_BITS] |= 1UL << (cell - 1) % GULONG_BITS;
}

static GArray *used_tiles(const TiledMap *map)
{
    gulong used[(NO_ID + 1) / GULONG_BITS] = {};
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        for (size_t i = 0; layer->cells != nullptr && i < (size_t)map->width * map->height; i++)
            mark(used, layer->cells[i]);
        for (size_t i = 0; i < json_array_size(layer->objects); i++)
            mark(used,
                 json_integer_value(json_object_get(json_array_get(layer->objects, i), "gid")));
    }
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(uint16_t));
    for (size_t word = 0; word < G_N_ELEMENTS(used); word++)
        for (gulong bits = used[word]; bits != 0; bits &= bits - 1)
            g_array_append_vals(
                ids, &(uint16_t){(uint16_t)(word * GULONG_BITS + (size_t)__builtin_ctzl(bits))}, 1);
    return ids;
}

bool map_write(GString *out, const Game *game, const ZoneRecord *record, const Sprite *tiles,
               RetroarcError *error)
{
    g_autoptr(Blob) grid = zone_load_grid(game, record, error);
    g_autoptr(Zone) zone =
        grid != nullptr ? zone_load(game, record, ZONE_OBJECTS | ZONE_TILE_LISTS, nullptr, error)
                        : nullptr;
    if (zone == nullptr)
        return false;
    Reader reader = reader_of(game, error);
    const size_t count = (size_t)record->header.width * record->header.height;
    g_autofree int *cells = g_malloc_n(count * ZONE_LAYERS, sizeof *cells);
    TiledLayer layers[MAP_LAYERS] = {
        [HOTSPOT_LAYER] = {ZONE_MAP_LAYERS[HOTSPOT_LAYER],
                           .objects = map_hotspots(&reader, record, zone), .color = "#ffd000"},
        [MONSTER_LAYER] = {ZONE_MAP_LAYERS[MONSTER_LAYER], .objects = map_monsters(&reader, zone),
                           .color = "#ff4040"},
    };
    for (size_t layer = 0; layer < ZONE_LAYERS; layer++) {
        layers[layer] = (TiledLayer){ZONE_MAP_LAYERS[layer], .cells = cells + layer * count};
        for (size_t cell = 0; cell < count; cell++) {
            const uint16_t tile = zone_grid_tile(game, grid, cell * ZONE_LAYERS + layer);
            cells[layer * count + cell] = tile == NO_ID ? 0 : tile + 1;
        }
    }
    TiledMap map = {record->header.width,
                    record->header.height,
                    game->palette->colors[0],
                    .properties = map_zone_properties(&reader, record, zone),
                    layers,
                    MAP_LAYERS};
    g_autoptr(GArray) used = used_tiles(&map);
    Described described = {&reader, (const void *)used->data};
    map.tileset = tileset_of(tiles, &described, used->len);
    return tiled_write_map(out, &map, error) && !reader.failed;
}
