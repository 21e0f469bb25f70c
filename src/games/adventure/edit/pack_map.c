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
    g_autofree char *own =
        name != nullptr ? game_text(edited->reader, name_text(&tile->name)) : nullptr;
    const char *kind = tiled_type_of(described);
    bool agrees = (*kind == '\0' || strcmp(kind, tile_kind_name(tile_kind(tile->flags))) == 0) &&
                  (name == nullptr || text_is_unedited(model->game, name, own));
    for (size_t i = 0; i < TILE_PROPERTY_COUNT; i++) {
        const json_t *flag = tiled_find_property(described, TILE_PROPERTIES[i].name);
        agrees &= flag == nullptr || json_is_true(flag) == TILE_PROPERTIES[i].holds(tile->flags);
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
    if ((width != header->width || height != header->height) &&
        (MIN(width, height) < 1 || MAX(width, height) > LONGEST_SIDE))
        return REFUSE(edited, "the map's size is not 9x9 or 18x18");
    header->width = (uint16_t)width;
    header->height = (uint16_t)height;
    return true;
}

static bool read_layer(const EditedMap *edited, const json_t *layer, size_t place, uint8_t *grid)
{
    const ZoneHeader *header = &edited->zone->header;
    g_autofree int *tiles =
        tiled_read_layer(edited->map, layer, TILESET_STEM, NO_ID, edited->reader->error);
    for (size_t cell = 0; tiles != nullptr && cell < (size_t)header->width * header->height;
         cell++) {
        const uint16_t stored = GUINT16_TO_LE((uint16_t)tiles[cell]);
        memcpy(grid + (cell * ZONE_LAYERS + place) * sizeof stored, &stored, sizeof stored);
    }
    return tiles != nullptr;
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
    const json_t *layers[MAP_LAYERS] = {nullptr};
    g_autoptr(json_t) map = job_read_map(
        job, edit, (MapLayers){ZONE_MAP_LAYERS, ZONE_LAYERS, MAP_LAYERS}, layers, &error);
    const EditedMap edited = {&reader,
                              editor,
                              (uint16_t)zone,
                              map != nullptr ? editor_record(editor, FAMILY_ZONE, zone, &error)
                                             : nullptr,
                              map,
                              edit->is_exact};
    bool has_new_properties = false;
    g_autofree char *thing = g_strdup_printf("the map of zone %u", zone);
    if (!job_claim(job, edit, thing, edit->path, strlen(edit->path)))
        return;
    if (edited.zone == nullptr || !pack_properties(&edited, &has_new_properties) ||
        !read_size(&edited)) {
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
    if (editor->switched > 0 && editor->first_switched == nullptr)
        editor->first_switched = g_strdup(edit->path);
}
