/* A level from its Tiled map. */
#include "games/harry/edit/edit.h"

#include "formats/tiled/tiled_reader.h"

#include <math.h>

enum { MOST_CELLS = 125 * 135 /* of the game's largest level */, VIEW_WIDTH = 18, VIEW_HEIGHT = 9 };

bool level_is_resized(const LevelEdit *edit)
{
    return edit->level->width != edit->old->level->width ||
           edit->level->height != edit->old->level->height;
}

static bool read_size(const LevelEdit *edit)
{
    Level *level = edit->level;
    const json_int_t width = json_integer_at(edit->map, "width");
    const json_int_t height = json_integer_at(edit->map, "height");
    if (width == level->width && height == level->height)
        return true;
    if (width < VIEW_WIDTH || height < VIEW_HEIGHT || width > MOST_CELLS / height)
        return FAIL(edit->error, EINVAL,
                    "a level fills the screen's %dx%d cells, and has at most %d, as the game's "
                    "largest does",
                    VIEW_WIDTH, VIEW_HEIGHT, MOST_CELLS);
    level->width = (uint16_t)width;
    level->height = (uint16_t)height;
    g_string_set_size(level->cells, (size_t)(width * height * LEVEL_LAYERS));
    memset(level->cells->str, FIRST_EMPTY_CELL, level->cells->len);
    return true;
}

static bool read_layer(const LevelEdit *edit, const json_t *layer, size_t place)
{
    const Level *level = edit->level;
    const size_t count = (size_t)level->width * level->height;
    uint8_t *stored = level_layer(level, place);
    g_autofree char *stem = g_strconcat(edit->old->stem, TILESET_STEM_ENDING, nullptr);
    g_autofree int *tiles = tiled_read_layer(edit->map, layer, stem, TILE_COUNT + 1, edit->error);
    for (size_t i = 0; tiles != nullptr && i < count; i++)
        stored[i] = (uint8_t)(tiles[i] >= 0 ? tiles[i] : MAX(stored[i], FIRST_EMPTY_CELL));
    return tiles != nullptr;
}

static bool read_parallax(const LevelEdit *edit, const json_t *const *layers)
{
    for (size_t place = 0; !edit->is_old_form && place < MAP_LAYERS; place++) {
        const json_t *x = json_object_get(layers[place], "parallaxx");
        const json_t *y = json_object_get(layers[place], "parallaxy");
        const double speed = x != nullptr ? json_number_value(x) : 1;
        if (speed != (y != nullptr ? json_number_value(y) : 1) ||
            (speed != 1 && (speed != 0.25 || place != LAYER_BACK)))
            return FAIL(
                edit->error, EINVAL,
                "layer '%s': the game has a parallax only for the back layer, of 0.25 both ways",
                LEVEL_MAP_LAYERS[place]);
        uint8_t *has_none = &edit->level->header.has_no_parallax;
        if (place == LAYER_BACK && (speed == 1) != (*has_none != 0))
            *has_none = speed == 1;
    }
    return true;
}

/* What the map says of the level's tiles; nullptr if that is in a file which cannot be read. */
static const json_t *described_tiles(const json_t *map)
{
    const json_t *tilesets = json_object_get(map, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        const json_t *outside = json_object_get(json_array_get(tilesets, i), TILED_CONTENTS);
        const json_t *tileset = outside != nullptr ? outside : json_array_get(tilesets, i);
        if (g_str_has_suffix(json_text_at(tileset, "image"), TILESET_ENDING))
            return json_object_get(tileset, "tiles");
    }
    return nullptr;
}

/* `blocks` and `flags` say the same, and either may be edited. */
static bool read_tile_flags(const LevelEdit *edit, const json_t *tiles)
{
    if (tiles == nullptr)
        return FAIL(edit->error, EINVAL,
                    "its tileset says which tiles block, but is not there as JSON; in Tiled, "
                    "choose Embed Tileset");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        const json_int_t id = json_integer_at(tile, "id");
        const json_t *blocks = tiled_find_property(tile, "blocks");
        const json_t *flags = tiled_find_property(tile, "flags");
        const json_int_t value = json_integer_value(flags);
        const size_t known = (size_t)json_is_boolean(blocks) + json_is_integer(flags);
        if (known < json_array_size(json_object_get(tile, "properties")) ||
            value != (uint8_t)value || id != (uint8_t)id)
            return FAIL(edit->error, EINVAL,
                        "tile %lld can have only a bool 'blocks', and 'flags' from 0 to 255", id);
        uint8_t *stored = &edit->level->header.tile_flags[id];
        if (blocks != nullptr && json_is_true(blocks) != (*stored == 0))
            *stored = json_is_false(blocks);
        else if (flags != nullptr)
            *stored = (uint8_t)value;
    }
    return true;
}

static bool read_start(const LevelEdit *edit, const json_t *objects)
{
    if (json_array_size(objects) != 1)
        return FAIL(edit->error, EINVAL, "layer 'start' must have just one object");
    if (json_array_size(json_object_get(json_array_get(objects, 0), "properties")) > 0)
        return FAIL(edit->error, EINVAL, "the game has no place for properties of the start");
    const int sides[] = {edit->level->width, edit->level->height};
    for (size_t axis = 0; axis < G_N_ELEMENTS(sides); axis++) {
        const json_t *pixels = json_object_get(json_array_get(objects, 0), axis == 0 ? "x" : "y");
        const double cell = round(json_number_value(pixels) / (edit->is_old_form ? 1 : TILE_SIDE));
        uint8_t *stored = edit->level->header.start[axis];
        if ((cell != little_u16(stored) || level_is_resized(edit)) &&
            (cell < 0 || cell >= sides[axis]))
            return FAIL(edit->error, EINVAL, "the start is outside the level");
        stored[0] = (uint8_t)(int)cell;
        stored[1] = (uint8_t)((int)cell >> CHAR_BIT);
    }
    return true;
}

Blob *pack_level(const EditJob *job, const Edit *edit, const Scene *old, RetroarcError *error)
{
    g_autoptr(Blob) original = level_write(old->level);
    g_autoptr(Level) level = level_parse(original, error);
    const json_t *layers[MAP_LAYERS];
    g_autoptr(json_t) map = job_read_map(
        job, edit, (MapLayers){LEVEL_MAP_LAYERS, LEVEL_LAYERS, MAP_LAYERS}, layers, error);
    if (map == nullptr)
        return nullptr;
    if (json_array_size(json_object_get(map, "properties")) > 0) {
        error_format(error, EINVAL, "the game has no place for a map's own properties");
        return nullptr;
    }
    const json_t *tiles = described_tiles(map);
    bool has_blocks = false;
    for (size_t i = 0; i < json_array_size(tiles); i++)
        has_blocks |= tiled_find_property(json_array_get(tiles, i), "blocks") != nullptr;
    const LevelEdit change = {map, old, level, .is_old_form = !has_blocks, .error = error};
    const bool is_read = read_tile_flags(&change, tiles) && read_size(&change) &&
                         read_layer(&change, layers[LAYER_BACK], LAYER_BACK) &&
                         read_layer(&change, layers[LAYER_FRONT], LAYER_FRONT) &&
                         read_parallax(&change, layers) &&
                         read_start(&change, json_object_get(layers[LAYER_START], "objects")) &&
                         pack_actors(&change, json_object_get(layers[LAYER_ACTORS], "objects"));
    return is_read ? level_write(level) : nullptr;
}
