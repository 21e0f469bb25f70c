#include "formats/tiled/tiled_reader.h"

#include "base/text.h"

#include <libdeflate.h>
#include <math.h>
#include <zstd.h>

constexpr uint32_t FLIP_BITS = 0xF0000000U;

const json_t *tiled_find_property(const json_t *owner, const char *name)
{
    const json_t *properties = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++)
        if (strcmp(json_text_at(json_array_get(properties, i), "name"), name) == 0)
            return json_object_get(json_array_get(properties, i), "value");
    return nullptr;
}

const char *tiled_type_of(const json_t *owner)
{
    return json_text_at(owner, *json_text_at(owner, "type") != '\0' ? "type" : "class");
}

static const json_t *tileset_of(const json_t *map, json_int_t gid)
{
    const json_t *tilesets = json_object_get(map, "tilesets");
    const json_t *found = nullptr;
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        const json_int_t first = json_integer_at(json_array_get(tilesets, i), "firstgid");
        if (first <= gid && first > json_integer_at(found, "firstgid"))
            found = json_array_get(tilesets, i);
    }
    return found;
}

bool tiled_read_tile(const json_t *map, const char *stem, json_int_t gid, int *tile,
                     RetroarcError *error)
{
    *tile = -1;
    if (gid == 0)
        return true;
    if (gid < 0 || gid > UINT32_MAX || (gid & FLIP_BITS) != 0)
        return FAIL(error, EINVAL, "the tile is flipped or rotated, which the game cannot show");
    const json_t *tileset = tileset_of(map, gid);
    const char *path =
        json_text_at(tileset, json_object_get(tileset, "source") != nullptr  ? "source"
                              : json_object_get(tileset, "image") != nullptr ? "image"
                                                                             : "name");
    const char *name = strrchr(path, '/') != nullptr ? strrchr(path, '/') + 1 : path;
    if (text_stem_length(name) != strlen(stem) || !g_str_has_prefix(name, stem))
        return FAIL(error, EINVAL, "the tile is not from the game's tileset");
    *tile = (int)(gid - json_integer_at(tileset, "firstgid"));
    return true;
}

const json_t *tiled_find_tile(const json_t *map, json_int_t gid)
{
    const json_t *tileset = tileset_of(map, gid & ~FLIP_BITS);
    const json_t *tiles = json_object_get(tileset, "tiles");
    const json_int_t id = (gid & ~FLIP_BITS) - json_integer_at(tileset, "firstgid");
    for (size_t i = 0; i < json_array_size(tiles); i++)
        if (json_integer_at(json_array_get(tiles, i), "id") == id)
            return json_array_get(tiles, i);
    return nullptr;
}

bool tiled_apply_template(const json_t *map, json_t *object, const json_t *template)
{
    json_t *model = json_object_get(template, "object");
    /* A template numbers the tiles by a tileset of its own. */
    if (json_integer_at(model, "gid") != 0 && json_integer_at(object, "gid") == 0)
        json_object_set_new(
            object, "gid",
            json_integer(
                json_integer_at(model, "gid") -
                json_integer_at(json_object_get(template, "tileset"), "firstgid") +
                json_integer_at(json_array_get(json_object_get(map, "tilesets"), 0), "firstgid")));
    /* The first property of a name is the one that counts. */
    json_array_extend(json_object_get(object, "properties"), json_object_get(model, "properties"));
    return json_object_update_missing(object, model) == 0;
}

static bool decompress(const char *method, const uint8_t *stream, size_t stream_size, void *bytes,
                       size_t size)
{
    if (*method == '\0')
        return stream_size == size && memcpy(bytes, stream, size) != nullptr;
    if (strcmp(method, "zstd") == 0)
        return ZSTD_decompress(bytes, size, stream, stream_size) == size;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    const bool inflated =
        inflater != nullptr &&
        (strcmp(method, "gzip") == 0 ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            inflater, stream, stream_size, bytes, size, nullptr) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return inflated;
}

/* Each as its gid. */
static uint32_t *read_cells(const json_t *layer, size_t count, RetroarcError *error)
{
    const json_t *data = json_object_get(layer, "data");
    g_autofree uint32_t *cells = g_new0(uint32_t, count);
    bool fits = json_array_size(data) == count;
    if (json_is_string(data)) {
        gsize size = 0;
        g_autofree uint8_t *stream = g_base64_decode(json_string_value(data), &size);
        fits = decompress(json_text_at(layer, "compression"), stream, size, cells,
                          count * sizeof *cells);
    }
    for (size_t i = 0; fits && i < count; i++) {
        const json_t *cell = json_array_get(data, i);
        const json_int_t gid =
            cell != nullptr ? json_integer_value(cell) : GUINT32_FROM_LE(cells[i]);
        fits = (cell == nullptr || json_is_integer(cell)) && gid >= 0 && gid <= UINT32_MAX;
        cells[i] = (uint32_t)gid;
    }
    if (!fits)
        error_format(error, EINVAL, "layer '%s' does not hold %zu cells",
                     json_text_at(layer, "name"), count);
    return fits ? g_steal_pointer(&cells) : nullptr;
}

int *tiled_read_layer(const json_t *map, const json_t *layer, const char *stem, int tile_count,
                      RetroarcError *error)
{
    const size_t width = (size_t)json_integer_at(map, "width");
    const size_t count = width * (size_t)json_integer_at(map, "height");
    g_autofree uint32_t *cells = read_cells(layer, count, error);
    g_autofree int *tiles = cells != nullptr ? g_new(int, count) : nullptr;
    for (size_t i = 0; tiles != nullptr && i < count; i++) {
        RetroarcError cause;
        const bool is_read = tiled_read_tile(map, stem, cells[i], &tiles[i], &cause);
        if (is_read && tiles[i] < tile_count)
            continue;
        if (is_read)
            error_format(&cause, EINVAL, "the game has no tile %d", tiles[i]);
        error_format(error, EINVAL, "layer '%s', cell %zu,%zu: %s", json_text_at(layer, "name"),
                     i % width, i / width, cause.message);
        return nullptr;
    }
    return g_steal_pointer(&tiles);
}

/* How far an object's middle is from its x and y, in parts of its width and height. */
typedef struct {
    const char *name;
    double right;
    double down;
} Alignment;

static const Alignment *alignment_of(const json_t *map, const json_t *object, RetroarcError *error)
{
    static const Alignment ALIGNMENTS[] = {
        {"topleft", 0.5, 0.5},      {"top", 0, 0.5},     {"topright", -0.5, 0.5},
        {"left", 0.5, 0},           {"center", 0, 0},    {"right", -0.5, 0},
        {"bottomleft", 0.5, -0.5},  {"bottom", 0, -0.5}, {"bottomright", -0.5, -0.5},
        {"unspecified", 0.5, -0.5}, {"", 0.5, -0.5},
    };
    const json_t *tileset = tileset_of(map, json_integer_at(object, "gid") & ~FLIP_BITS);
    const char *file = json_text_at(tileset, "source");
    if (*file != '\0' && (tileset = json_object_get(tileset, TILED_CONTENTS)) == nullptr) {
        error_format(error, EINVAL,
                     "its place depends on %s, which is not beside the map as JSON; in Tiled, "
                     "choose Embed Tileset",
                     file);
        return nullptr;
    }
    const char *name = tileset != nullptr ? json_text_at(tileset, "objectalignment") : "topleft";
    for (size_t i = 0; i < G_N_ELEMENTS(ALIGNMENTS); i++)
        if (strcmp(ALIGNMENTS[i].name, name) == 0)
            return &ALIGNMENTS[i];
    error_format(error, EINVAL, "its tileset's object alignment '%s' is none of Tiled's", name);
    return nullptr;
}

bool tiled_read_box(const json_t *map, const json_t *object, TiledBox *box, RetroarcError *error)
{
    const Alignment *alignment = alignment_of(map, object, error);
    if (alignment == nullptr)
        return false;
    box->width = json_number_value(json_object_get(object, "width"));
    box->height = json_number_value(json_object_get(object, "height"));
    box->left =
        json_number_value(json_object_get(object, "x")) + (alignment->right - 0.5) * box->width;
    box->top =
        json_number_value(json_object_get(object, "y")) + (alignment->down - 0.5) * box->height;
    return true;
}

static int middle_cell(double start, double length, int side)
{
    return (int)fmin(fmax(floor((start + length / 2) / side), -1), INT_MAX);
}

bool tiled_read_cell_of(const json_t *map, const json_t *object, int side, int *x, int *y,
                        RetroarcError *error)
{
    TiledBox box;
    if (!tiled_read_box(map, object, &box, error))
        return false;
    *x = middle_cell(box.left, box.width, side);
    *y = middle_cell(box.top, box.height, side);
    return true;
}
