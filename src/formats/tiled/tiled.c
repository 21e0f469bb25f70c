#include "formats/tiled/tiled.h"

#define FORMAT_VERSION "1.8"

json_t *tiled_property(const char *name, const char *type, json_t *value)
{
    return json_pack("{s:s, s:s, s:o}", "name", name, "type", type, "value", value);
}

void tiled_add_int(json_t **properties, const char *name, json_int_t value)
{
    json_append(properties, tiled_property(name, "int", json_integer(value)));
}

void tiled_add_bool(json_t **properties, const char *name, bool value)
{
    json_append(properties, tiled_property(name, "bool", json_boolean(value)));
}

void tiled_add_text(json_t **properties, const char *name, const char *value)
{
    if (value != nullptr && *value != '\0')
        json_append(properties, tiled_property(name, "string", json_string(value)));
}

void tiled_add_file(json_t **properties, const char *name, const char *path)
{
    json_append(properties, tiled_property(name, "file", json_string(path)));
}

json_t *tiled_object(size_t id, const char *name, const char *type, int x, int y, int width,
                     int height, int tile, json_t *properties)
{
    /* Tiled places an object that shows a tile by its bottom left corner. */
    if (tile >= 0)
        y += height;
    /* clang-format off */
    return json_pack("{s:i, s:s, s:s, s:o*, s:i, s:i, s:i, s:i, s:i, s:b, s:o}",
                     "id", (int)id, "name", name, "type", type,
                     "gid", tile >= 0 ? json_integer(tile + 1) : nullptr,
                     "x", x, "y", y, "width", width, "height", height,
                     "rotation", 0, "visible", true, "properties", properties);
    /* clang-format on */
}

json_t *tiled_picture_tile(uint32_t id, const char *path, Rect size)
{
    return json_pack("{s:i, s:s, s:i, s:i}", "id", (int)id, "image", path, "imagewidth",
                     (int)size.width, "imageheight", (int)size.height);
}

json_t *tiled_picture_tileset(const char *name, int first_tile, json_t *tiles)
{
    json_int_t width = 0;
    json_int_t height = 0;
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        width = MAX(width, json_integer_at(json_array_get(tiles, i), "imagewidth"));
        height = MAX(height, json_integer_at(json_array_get(tiles, i), "imageheight"));
    }
    /* clang-format off */
    return json_pack("{s:i, s:s, s:I, s:I, s:i, s:i, s:i, s:i, s:o}",
                     "firstgid", first_tile + 1, "name", name, "tilewidth", width, "tileheight", height,
                     "margin", 0, "spacing", 0, "columns", 0, "tilecount", (int)json_array_size(tiles),
                     "tiles", tiles);
    /* clang-format on */
}

/* `first` is the members that differ between a file of its own and a place in a map. */
static bool write_tileset(GString *out, const char *first, const TiledTileset *tileset,
                          RetroarcError *error)
{
    g_string_append(out, first);
    if (!json_write_members(
            out, json_pack("{s:s, s:s}", "name", tileset->name, "image", tileset->image), error))
        return false;
    json_write_template(
        out,
        ", \"imagewidth\": #, \"imageheight\": #, \"tilewidth\": #, \"tileheight\": #, "
        "\"margin\": 0, \"spacing\": 0, \"columns\": #, \"tilecount\": #,\n\"tiles\": ",
        (const int[]){(int)tileset->image_width, (int)tileset->image_height, (int)tileset->side,
                      (int)tileset->side, (int)(tileset->image_width / tileset->side),
                      (int)tileset->count});
    const bool written = json_write_records(out, tileset->tiles, error);
    g_string_append_c(out, '}');
    return written;
}

bool tiled_write_tileset(GString *out, const TiledTileset *tileset, RetroarcError *error)
{
    const bool written = write_tileset(
        out, "{\"type\": \"tileset\", \"version\": \"" FORMAT_VERSION "\", ", tileset, error);
    g_string_append_c(out, '\n');
    return written;
}

static bool write_embedded_tileset(GString *out, void *context, size_t index, RetroarcError *error)
{
    const TiledMap *map = context;
    return index == 0 ? write_tileset(out, "{\"firstgid\": 1, ", &map->tileset, error)
                      : json_write_value(out, json_incref(map->second_tileset), error);
}

static bool write_layer(GString *out, void *context, size_t index, RetroarcError *error)
{
    const TiledMap *map = context;
    TiledLayer *layer = &map->layers[index];
    g_string_append_printf(out,
                           "{\"id\": %zu, \"name\": \"%s\", \"type\": \"%s\", \"x\": 0, \"y\": 0, "
                           "\"opacity\": 1, \"visible\": true, ",
                           index + 1, layer->name,
                           layer->cells != nullptr ? "tilelayer" : "objectgroup");
    if (layer->parallax != nullptr)
        g_string_append_printf(out, "\"parallaxx\": %s, \"parallaxy\": %s, ", layer->parallax,
                               layer->parallax);
    bool written = true;
    if (layer->cells != nullptr) {
        json_write_template(out, "\"width\": #, \"height\": #, \"data\": ",
                            (const int[]){(int)map->width, (int)map->height});
        json_write_numbers(out, layer->cells, (size_t)map->width * map->height, map->width);
    } else {
        written =
            json_write_members(out,
                               json_pack("{s:s, s:s, s:o}", "draworder", "index", "color",
                                         layer->color, "objects", g_steal_pointer(&layer->objects)),
                               error);
    }
    g_string_append_c(out, '}');
    return written;
}

bool tiled_write_map(GString *out, const TiledMap *map, RetroarcError *error)
{
    json_int_t highest_id = 0;
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        for (size_t i = 0; i < json_array_size(layer->objects); i++)
            highest_id = MAX(highest_id, json_integer_at(json_array_get(layer->objects, i), "id"));
    const uint8_t *color = map->background;
    /* clang-format off */
    json_t *head = json_pack(
        "{s:s, s:s, s:s, s:s, s:b, s:i, s:i, s:i, s:i, s:o, s:i, s:i, s:o}",
        "type", "map", "version", FORMAT_VERSION,
        "orientation", "orthogonal", "renderorder", "right-down", "infinite", false,
        "width", (int)map->width, "height", (int)map->height,
        "tilewidth", (int)map->tileset.side, "tileheight", (int)map->tileset.side,
        "backgroundcolor", json_sprintf("#%02x%02x%02x", color[0], color[1], color[2]),
        "nextlayerid", (int)map->layer_count + 1, "nextobjectid", (int)highest_id + 1,
        "properties", map->properties);
    /* clang-format on */
    const JsonList lists[] = {
        {"tilesets", (size_t)(map->tileset.count > 0) + (map->second_tileset != nullptr),
         .context = (void *)map, .write = write_embedded_tileset},
        {"layers", map->layer_count, .context = (void *)map, .write = write_layer},
    };
    const bool written = json_write_object(out, head, lists, G_N_ELEMENTS(lists), error);
    for (size_t i = 0; i < map->layer_count; i++)
        json_decref(map->layers[i].objects);
    return written;
}
