#include "games/adventure/edit/edit.h"

#include "formats/tiled/tiled_reader.h"
#include "games/adventure/edit/edit.h"
#include "games/adventure/views/maps.h"

static bool is_same_value(const json_t *a, const json_t *b)
{
    /* A name past ASCII may have been exported in another code page. */
    if (json_is_string(a) && json_is_string(b) && !g_str_is_ascii(json_string_value(a)))
        return !g_str_is_ascii(json_string_value(b));
    return json_equal(a, b);
}

/* Whether `other` has each of the map's properties, with the same value. */
static bool check_properties_of(const EditedMap *edited, const json_t *map, const json_t *other)
{
    const json_t *properties = json_object_get(map, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const char *name = json_text_at(json_array_get(properties, i), "name");
        if (!is_same_value(tiled_find_property(map, name), tiled_find_property(other, name)))
            return REFUSE(edited,
                          "the map's property '%s' has been changed, and cannot be put back", name);
    }
    return true;
}

static bool check_properties(const EditedMap *edited)
{
    g_autoptr(json_t) original = json_pack(
        "{s:o}", "properties", map_zone_properties(edited->reader, edited->record, edited->zone));
    return check_properties_of(edited, edited->map, original) &&
           check_properties_of(edited, original, edited->map);
}

static bool check_tile_flags(const EditedMap *edited, const json_t *tile)
{
    const size_t id = (size_t)json_integer_at(tile, "id");
    for (size_t i = 0; i < TILE_PROPERTY_COUNT && id < edited->reader->game->tile_count; i++) {
        const json_t *flag = tiled_find_property(tile, TILE_PROPERTIES[i].name);
        if (flag != NULL &&
            json_is_true(flag) != TILE_PROPERTIES[i].holds(game_tile_flags(edited->reader, id)))
            return REFUSE(edited,
                          "tile %zu's property '%s' has been changed, and cannot be put back", id,
                          TILE_PROPERTIES[i].name);
    }
    return true;
}

static bool check_map(const EditedMap *edited)
{
    const json_t *map = edited->map;
    const ZoneRecord *record = edited->record;
    if (json_is_true(json_object_get(map, "infinite")))
        return REFUSE(edited, "the map is infinite, but the zone is %ux%u", record->header.width,
                      record->header.height);
    if (json_integer_at(map, "width") != record->header.width ||
        json_integer_at(map, "height") != record->header.height)
        return REFUSE(edited,
                      "the map's size is %" JSON_INTEGER_FORMAT "x%" JSON_INTEGER_FORMAT
                      ", but the zone is %ux%u",
                      json_integer_at(map, "width"), json_integer_at(map, "height"),
                      record->header.width, record->header.height);
    const json_t *tiles =
        json_object_get(json_array_get(json_object_get(map, "tilesets"), 0), "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++)
        if (!check_tile_flags(edited, json_array_get(tiles, i)))
            return false;
    return check_properties(edited);
}

static bool find_layers(const EditedMap *edited, const json_t *layers[MAP_LAYERS])
{
    const json_t *list = json_object_get(edited->map, "layers");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *layer = json_array_get(list, i);
        const char *name = json_text_at(layer, "name");
        size_t place = 0;
        while (place < MAP_LAYERS && strcmp(map_layer_name(place), name) != 0)
            place++;
        if (place == MAP_LAYERS || layers[place] != NULL ||
            strcmp(json_text_at(layer, "type"),
                   place < ZONE_LAYERS ? "tilelayer" : "objectgroup") != 0)
            return REFUSE(edited, "the game has no place for the layer '%s'", name);
        if (json_number_value(json_object_get(layer, "offsetx")) != 0 ||
            json_number_value(json_object_get(layer, "offsety")) != 0)
            return REFUSE(edited, "layer '%s' is shifted, which the game cannot show", name);
        layers[place] = layer;
    }
    for (size_t place = 0; place < MAP_LAYERS; place++)
        if (layers[place] == NULL)
            return REFUSE(edited, "layer '%s' is missing", map_layer_name(place));
    return true;
}

static bool read_tile(const EditedMap *edited, json_int_t gid, int *tile, RetroarcError *error)
{
    if (!tiled_read_tile(edited->map, TILESET_STEM, gid, tile, error))
        return false;
    if (*tile >= (int)model_count(edited->editor->model, FAMILY_TILE))
        return FAIL(error, EINVAL, "the game has no tile %d", *tile);
    return true;
}

static bool read_layer(const EditedMap *edited, const json_t *layer, size_t place, uint8_t *grid)
{
    const ZoneRecord *record = edited->record;
    const size_t count = (size_t)record->header.width * record->header.height;
    g_autofree uint32_t *cells = tiled_read_cells(layer, count, edited->reader->error);
    for (size_t cell = 0; cells != NULL && cell < count; cell++) {
        RetroarcError cause;
        int tile = -1;
        if (!read_tile(edited, cells[cell], &tile, &cause))
            return REFUSE(edited, "layer '%s', cell %zu,%zu: %s", map_layer_name(place),
                          cell % record->header.width, cell / record->header.width, cause.message);
        const uint16_t stored = GUINT16_TO_LE((uint16_t)tile);
        memcpy(grid + (cell * ZONE_LAYERS + place) * sizeof stored, &stored, sizeof stored);
    }
    return cells != NULL;
}

/* Tiled keeps a tileset either in the map or in a file, which is then read from the edits. */
static void add_tileset_files(EditJob *job, json_t *map)
{
    const json_t *tilesets = json_object_get(map, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        RetroarcError ignored; /* it matters only to an object that shows a tile */
        json_t *tileset = json_array_get(tilesets, i);
        g_autofree char *name = g_path_get_basename(json_text_at(tileset, "source"));
        g_autofree char *path = g_strconcat("maps/", name, NULL);
        g_autoptr(Blob) file = job_load_edit(job, path);
        if (file != NULL)
            json_object_set_new(tileset, TILED_CONTENTS, json_from_file(file, &ignored));
    }
}

static bool is_empty_grid(const void *grid, size_t size)
{
    const uint8_t *bytes = grid;
    while (size > 0 && bytes[size - 1] == UINT8_MAX)
        size--;
    return size == 0;
}

static void take_grid(EditJob *job, const Edit *edit, const EditedMap *edited,
                      const json_t *const *layers)
{
    RawText *old = &edited->zone->grid;
    uint8_t *grid = arena_alloc(edited->editor->model->arena, old->size, 1);
    for (size_t place = 0; place < ZONE_LAYERS; place++)
        if (!read_layer(edited, layers[place], place, grid))
            job_refuse(job, edit->path, "%s", edited->reader->error->message);
    if (memcmp(grid, old->bytes, old->size) == 0)
        return;
    old->bytes = grid;
    if (is_empty_grid(grid, old->size))
        job_refuse(job, edit->path,
                   "every cell is empty, as when Tiled saves a map without its tileset");
    else
        job_say(job, RETROARC_PACKED, edit->path, "tiles changed");
}

void pack_map(EditJob *job, const Edit *edit)
{
    Editor *editor = job->state;
    const Game *game = editor->model->game;
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    g_autoptr(json_t) map = json_from_file(edit->bytes, &error);
    const EditedMap edited = {&reader, editor, game_zone(game, (int)edit->meaning.id),
                              model_record(editor->model, FAMILY_ZONE, edit->meaning.id), map};
    const json_t *layers[MAP_LAYERS] = {NULL};
    g_assert(edited.record != NULL); /* the tree has a map of it */
    if (map == NULL || !check_map(&edited) || !find_layers(&edited, layers)) {
        job_refuse(job, edit->path, "%s", error.message);
        return;
    }
    g_autofree char *thing = g_strdup_printf("the map of zone %u", edit->meaning.id);
    if (!job_claim(job, edit, thing, edit->path, strlen(edit->path)))
        return;
    add_tileset_files(job, map);
    take_grid(job, edit, &edited, layers);
    pack_objects(job, edit->path, &edited, layers[HOTSPOT_LAYER], true);
    pack_objects(job, edit->path, &edited, layers[MONSTER_LAYER], false);
    if (editor->switched > 0 && editor->first_switched == NULL)
        editor->first_switched = edit->path;
}
