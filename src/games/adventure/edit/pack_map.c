/* A zone from its Tiled map. */
#include "games/adventure/edit/edit.h"

#include "formats/tiled/tiled_reader.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/views/maps.h"

/* Whether a tileset says of a tile what the model does. */
static bool describes(const EditedMap *edited, const json_t *described, const Model *model,
                      size_t id)
{
    const Tile *tile = model_record(model, FAMILY_TILE, id);
    const char *name = json_string_value(tiled_find_property(described, "name"));
    g_autofree char *own = name != NULL ? game_text(edited->reader, name_text(&tile->name)) : NULL;
    const char *kind = tiled_type_of(described);
    bool agrees = (*kind == '\0' || strcmp(kind, tile_kind_name(tile_kind(tile->flags))) == 0) &&
                  (name == NULL || text_is_unedited(model->game, name, own));
    for (size_t i = 0; i < TILE_PROPERTY_COUNT; i++) {
        const json_t *flag = tiled_find_property(described, TILE_PROPERTIES[i].name);
        agrees &= flag == NULL || json_is_true(flag) == TILE_PROPERTIES[i].holds(tile->flags);
    }
    return agrees;
}

/* The map may come from another release, so this is no reason to refuse it. */
static void check_tileset(EditJob *job, const Edit *edit, const EditedMap *edited)
{
    const Editor *editor = edited->editor;
    const json_t *tiles =
        json_object_get(json_array_get(json_object_get(edited->map, "tilesets"), 0), "tiles");
    for (size_t i = 0; i < json_array_size(tiles) && !edit->is_exact; i++) {
        const json_t *tile = json_array_get(tiles, i);
        const size_t id = (size_t)json_integer_at(tile, "id");
        if (id < model_count(editor->model, FAMILY_TILE) &&
            !describes(edited, tile, editor->base, id) &&
            !describes(edited, tile, editor->model, id)) {
            job_say(
                job, RETROARC_SKIPPED, edit->path,
                "what its tileset says of tile %zu; set a tile's name and flags in data/tiles.json",
                id);
            return;
        }
    }
}

static bool read_size(const EditedMap *edited)
{
    enum { LONGEST_SIDE = 255 };
    const json_int_t width = json_integer_at(edited->map, "width");
    const json_int_t height = json_integer_at(edited->map, "height");
    ZoneHeader *header = &edited->zone->header;
    if (json_is_true(json_object_get(edited->map, "infinite")))
        return REFUSE(edited, "the map is infinite, but a zone is 9x9 or 18x18");
    if ((width != header->width || height != header->height) &&
        (MIN(width, height) < 1 || MAX(width, height) > LONGEST_SIDE))
        return REFUSE(edited, "the map's size is not 9x9 or 18x18");
    header->width = (uint16_t)width;
    header->height = (uint16_t)height;
    return width > 0 || REFUSE(edited, "it is not a map");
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
        if (json_array_size(json_object_get(layer, "properties")) > 0)
            return REFUSE(edited, "the game has no place for the properties of layer '%s'", name);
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
    return *tile < NO_ID || FAIL(error, EINVAL, "the game has no tile %d", *tile);
}

static bool read_layer(const EditedMap *edited, const json_t *layer, size_t place, uint8_t *grid)
{
    const ZoneHeader *header = &edited->zone->header;
    const size_t count = (size_t)header->width * header->height;
    g_autofree uint32_t *cells = tiled_read_cells(layer, count, edited->reader->error);
    for (size_t cell = 0; cells != NULL && cell < count; cell++) {
        RetroarcError cause;
        int tile = -1;
        if (!read_tile(edited, cells[cell], &tile, &cause))
            return REFUSE(edited, "layer '%s', cell %zu,%zu: %s", map_layer_name(place),
                          cell % header->width, cell / header->width, cause.message);
        const uint16_t stored = GUINT16_TO_LE((uint16_t)tile);
        memcpy(grid + (cell * ZONE_LAYERS + place) * sizeof stored, &stored, sizeof stored);
    }
    return cells != NULL;
}

/* A file that a map names is read from the edits. */
static json_t *load_beside(const EditJob *job, const char *relative)
{
    RetroarcError ignored; /* it matters only to an object that needs it */
    g_autofree char *whole = g_canonicalize_filename(relative, "/maps");
    g_autofree char *name = g_path_get_basename(relative);
    g_autofree char *near = g_strconcat("maps/", name, NULL);
    g_autoptr(Blob) file = job_load_edit(job, whole + 1);
    if (file == NULL)
        file = job_load_edit(job, near);
    return file != NULL ? json_from_file(file, &ignored) : NULL;
}

/* Tiled can keep a tileset, and what an object takes from a template, in files of their own. */
static bool add_other_files(const EditJob *job, const EditedMap *edited,
                            const json_t *const *layers)
{
    const json_t *tilesets = json_object_get(edited->map, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        json_t *tileset = json_array_get(tilesets, i);
        json_object_set_new(tileset, TILED_CONTENTS,
                            load_beside(job, json_text_at(tileset, "source")));
    }
    for (size_t place = ZONE_LAYERS; place < MAP_LAYERS; place++) {
        const json_t *objects = json_object_get(layers[place], "objects");
        for (size_t i = 0; i < json_array_size(objects); i++) {
            json_t *object = json_array_get(objects, i);
            const char *path = json_text_at(object, "template");
            g_autoptr(json_t) template = *path != '\0' ? load_beside(job, path) : NULL;
            if (*path != '\0' && !tiled_apply_template(edited->map, object, template))
                return REFUSE(edited,
                              "the template %s is not among the edits as JSON; save it as a .tj "
                              "file, or detach its objects",
                              path);
        }
    }
    return true;
}

static void take_grid(EditJob *job, const Edit *edit, const EditedMap *edited,
                      const json_t *const *layers)
{
    RawText *old = &edited->zone->grid;
    const size_t size = zone_grid_size(&edited->zone->header);
    uint8_t *grid = arena_alloc(edited->editor->model->arena, size, 1);
    for (size_t place = 0; place < ZONE_LAYERS; place++)
        if (!read_layer(edited, layers[place], place, grid))
            job_refuse(job, edit->path, "%s", edited->reader->error->message);
    if (!raw_texts_equal(*old, (RawText){grid, size}))
        job_say(job, RETROARC_PACKED, edit->path, old->size > 0 ? "tiles changed" : "zone added");
    *old = (RawText){grid, size};
}

/* A new zone's map may be a copy of another's. Its objects' `index` then names those of that one.
 */
static void inherit_objects(const EditedMap *edited)
{
    const Model *base = edited->editor->base;
    const json_t *source = tiled_find_property(edited->map, "zone");
    if (edited->id < model_count(base, FAMILY_ZONE) || !json_is_integer(source) ||
        !model_has(base, FAMILY_ZONE, (size_t)json_integer_value(source)))
        return;
    const Zone *original = model_record(base, FAMILY_ZONE, (size_t)json_integer_value(source));
    edited->zone->hotspots = original->hotspots;
    edited->zone->monsters = original->monsters;
    set_part(&edited->zone->parts, TAG_HTSP, original->hotspots.count > 0);
}

void pack_map(EditJob *job, const Edit *edit, uint32_t zone)
{
    Editor *editor = job->state;
    RetroarcError error;
    Reader reader = reader_of(editor->model->game, &error);
    g_autoptr(json_t) map = json_from_file(edit->bytes, &error);
    const EditedMap edited = {&reader,
                              editor,
                              (uint16_t)zone,
                              map != NULL ? editor_record(editor, FAMILY_ZONE, zone, &error) : NULL,
                              map,
                              edit->is_exact};
    const json_t *layers[MAP_LAYERS] = {NULL};
    bool has_new_properties = false;
    g_autofree char *thing = g_strdup_printf("the map of zone %u", zone);
    if (!job_claim(job, edit, thing, edit->path, strlen(edit->path)))
        return;
    if (edited.zone == NULL || !pack_properties(&edited, &has_new_properties) ||
        !read_size(&edited) || !find_layers(&edited, layers) ||
        !add_other_files(job, &edited, layers)) {
        job_refuse(job, edit->path, "%s", error.message);
        return;
    }
    if (has_new_properties && edited.zone->grid.size > 0)
        job_say(job, RETROARC_PACKED, edit->path, "properties changed");
    check_tileset(job, edit, &edited);
    take_grid(job, edit, &edited, layers);
    inherit_objects(&edited);
    pack_objects(job, edit->path, &edited, layers[HOTSPOT_LAYER], true);
    pack_objects(job, edit->path, &edited, layers[MONSTER_LAYER], false);
    if (editor->switched > 0 && editor->first_switched == NULL)
        editor->first_switched = g_strdup(edit->path);
}
