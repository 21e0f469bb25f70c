#include "games/adventure/maps.h"

#include "base/text.h"
#include "games/adventure/map_objects.h"
#include "games/adventure/vocabulary.h"

#define FORMAT_VERSION "1.8"

enum { HOTSPOT_LAYER = ZONE_LAYERS, MONSTER_LAYER, MAP_LAYERS };

static const char *const LAYER_NAMES[MAP_LAYERS] = {"floor", "objects", "roof", "hotspots",
                                                    "monsters"};

typedef struct {
    Reader *reader;
    const ZoneRecord *record;
    const Zone *zone;
    const Blob *grid;
} Map;

static bool write_tile_layer(GString *out, const Map *map, size_t layer, RetroarcError *error)
{
    const ZoneRecord *record = map->record;
    const size_t count = (size_t)record->width * record->height;
    g_autofree int *cells = g_new(int, count);
    for (size_t cell = 0; cell < count; cell++) {
        uint16_t tile = zone_grid_tile(map->reader->game, map->grid, cell * ZONE_LAYERS + layer);
        cells[cell] = tile == NO_ID ? 0 : tile + 1; /* Tiled keeps 0 for an empty cell */
    }
    /* clang-format off */
    json_t *head = json_pack("{s:i, s:s, s:s, s:i, s:i, s:i, s:b, s:i, s:i}",
                             "id", (int)layer + 1, "name", LAYER_NAMES[layer], "type", "tilelayer",
                             "x", 0, "y", 0, "opacity", 1, "visible", true,
                             "width", record->width, "height", record->height);
    /* clang-format on */
    return json_write_grid(out, head, "data", cells, count, record->width, error);
}

static bool write_layer(GString *out, void *context, size_t layer, RetroarcError *error)
{
    const Map *map = context;
    if (layer < ZONE_LAYERS)
        return write_tile_layer(out, map, layer, error);
    const bool hotspots = layer == HOTSPOT_LAYER;
    /* clang-format off */
    json_t *group = json_pack(
        "{s:i, s:s, s:s, s:i, s:i, s:i, s:b, s:s, s:s, s:o}",
        "id", (int)layer + 1, "name", LAYER_NAMES[layer], "type", "objectgroup",
        "x", 0, "y", 0, "opacity", 1, "visible", true,
        "draworder", "index", "color", hotspots ? "#ffd000" : "#ff4040",
        "objects", (hotspots ? tiled_hotspots : tiled_monsters)(map->reader, map->zone));
    /* clang-format on */
    return json_write_value(out, group, error);
}

bool tiled_write_map(GString *out, const Game *game, const ZoneRecord *record, RetroarcError *error)
{
    g_autoptr(Blob) grid = zone_load_grid(game, record, error);
    g_autoptr(Zone) zone =
        grid != NULL ? zone_load(game, record, ZONE_OBJECTS | ZONE_TILE_LISTS, NULL, error) : NULL;
    if (zone == NULL)
        return false;
    Reader reader = reader_of(game, error);
    const uint8_t *background = game->palette.colors[0];
    /* clang-format off */
    json_t *head = json_pack(
        "{s:s, s:s, s:s, s:s, s:b, s:i, s:i, s:i, s:i, s:o, s:i, s:i, s:o, s:o}",
        "type", "map", "version", FORMAT_VERSION,
        "orientation", "orthogonal", "renderorder", "right-down", "infinite", false,
        "width", record->width, "height", record->height,
        "tilewidth", TILE_SIDE, "tileheight", TILE_SIDE,
        "backgroundcolor",
        json_sprintf("#%02x%02x%02x", background[0], background[1], background[2]),
        "nextlayerid", MAP_LAYERS + 1,
        "nextobjectid", (int)(zone->hotspots->len + zone->monsters->len + 1),
        "tilesets", game->tile_count > 0
                        ? json_pack("[{s:i, s:s}]", "firstgid", 1, "source", TILESET_FILE)
                        : json_array(),
        "properties", tiled_zone_properties(&reader, record, zone));
    /* clang-format on */
    Map map = {&reader, record, zone, grid};
    JsonList layers = {"layers", MAP_LAYERS, .context = &map, .write = write_layer};
    return json_write_object(out, head, &layers, 1, error) && !reader.failed;
}

static json_t *tile_json(void *reader, size_t tile)
{
    char *name = game_tile_name(reader, (int)tile);
    const char *kind = tile_kind_name(tile_kind(game_tile_flags(reader, tile)));
    if (name == NULL)
        return json_pack("{s:i, s:s}", "id", (int)tile, "type", kind);
    return json_pack("{s:i, s:s, s:[o]}", "id", (int)tile, "type", kind, "properties",
                     tiled_property("name", "string", json_take_string(name)));
}

bool tiled_write_tileset(GString *out, const Game *game, const Sprite *tiles, RetroarcError *error)
{
    Reader reader = reader_of(game, error);
    /* clang-format off */
    json_t *head = json_pack(
        "{s:s, s:s, s:s, s:s, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i}",
        "type", "tileset", "version", FORMAT_VERSION, "name", game_title(game->dialect),
        "image", TILESET_IMAGE,
        "imagewidth", (int)tiles->sheet_width, "imageheight", (int)tiles->sheet_height,
        "tilewidth", TILE_SIDE, "tileheight", TILE_SIDE, "margin", 0, "spacing", 0,
        "columns", (int)(tiles->sheet_width / TILE_SIDE), "tilecount", (int)game->tile_count);
    /* clang-format on */
    JsonList list = {"tiles", game->tile_count, tile_json, .context = &reader};
    return json_write_object(out, head, &list, 1, error) && !reader.failed;
}
