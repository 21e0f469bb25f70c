/* A level as a map for Tiled. */
#include "games/harry/views/scene.h"

#include "formats/tiled/tiled.h"
#include "games/harry/model/creatures.h"

enum { FIRST_FRAME_TILE = TILE_COUNT + 1 };

const char *const LEVEL_MAP_LAYERS[MAP_LAYERS] = {"back", "front", "actors", "start"};

GArray *scene_shown_frames(const Scene *scene)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (scene->frames == nullptr)
        return places;
    const uint32_t count = scene->frames->frames->len;
    g_autofree bool *is_shown = g_new0(bool, count + 1);
    for (size_t i = 0; i < scene->level->actors->len; i++) {
        const Frame *frame = scene_frame_of(scene, level_actor(scene->level, i));
        is_shown[frame != nullptr ? (size_t)(frame - sprite_frame(scene->frames, 0)) : count] =
            true;
    }
    for (uint32_t i = 0; i < count; i++)
        if (is_shown[i])
            g_array_append_val(places, i);
    return places;
}

char *scene_actor_name(const Scene *scene, const Actor *actor)
{
    const int type = actor_get(actor, ACTOR_TYPE);
    const Creature *creature = scene->has_names ? creature_of_type((uint8_t)type) : nullptr;
    return creature != nullptr ? creature_title(creature) : g_strdup_printf("type %d", type);
}

static bool write_tile(GString *out, void *level, size_t index,
                       [[maybe_unused]] RetroarcError *error)
{
    const uint8_t flags = ((const Level *)level)->header.tile_flags[index];
    json_write_template(
        out,
        "{\"id\": #, \"properties\": [{\"name\": \"flags\", \"type\": \"int\", \"value\": #}, "
        "{\"name\": \"blocks\", \"type\": \"bool\", \"value\": ",
        (const int[]){(int)index, flags});
    g_string_append(out, flags == 0 ? "true}]}" : "false}]}");
    return true;
}

/* A tile's id is its frame's number. nullptr if no actor has a frame. */
static json_t *frames_tileset(const Scene *scene)
{
    g_autoptr(GArray) places = scene_shown_frames(scene);
    json_t *tiles = places->len > 0 ? json_array() : nullptr;
    for (size_t i = 0; i < places->len; i++) {
        const Frame *frame = sprite_frame(scene->frames, g_array_index(places, uint32_t, i));
        g_autofree char *path =
            g_strconcat(scene->stem, ACTORS_FOLDER_ENDING "/", frame->file_name, nullptr);
        json_append(&tiles, tiled_picture_tile(frame->number, path, frame->place));
    }
    return tiles != nullptr ? tiled_picture_tileset(ACTORS_TILESET, FIRST_FRAME_TILE, tiles)
                            : nullptr;
}

static json_t *actor_properties(const Level *level, const Actor *actor)
{
    json_t *properties = json_array();
    for (ActorField field = 0; field <= ACTOR_LAST_PLAIN_PROPERTY; field++)
        tiled_add_int(&properties, actor_field_name(field), actor_get(actor, field));
    if (actor_shown_frame(actor) != NO_ACTOR_FRAME)
        tiled_add_int(&properties, actor_field_name(ACTOR_FRAME), actor_shown_frame(actor));
    const int trigger = actor_get(actor, ACTOR_TRIGGER);
    if (actor_has_trigger(actor))
        json_append(&properties,
                    tiled_property(actor_field_name(ACTOR_TRIGGER), "object",
                                   json_integer(level_has_slot(level, trigger) ? trigger : 0)));
    if (actor_has_hint(actor))
        json_append(&properties,
                    tiled_property("hint", "string", json_take_string(actor_hint(actor))));
    return properties;
}

static json_t *actor_object(const Scene *scene, size_t index)
{
    const Actor *actor = level_actor(scene->level, index);
    const Frame *frame = scene_frame_of(scene, actor);
    const int y = actor_get(actor, ACTOR_Y);
    g_autofree char *name = scene_actor_name(scene, actor);
    json_t *properties = actor_properties(scene->level, actor);
    json_t *object = frame != nullptr
                         ? tiled_object(index + 1, name, "actor", actor_left(actor), y,
                                        (int)frame->place.width, (int)frame->place.height,
                                        FIRST_FRAME_TILE + (int)frame->number, properties)
                         : tiled_object(index + 1, name, "actor", actor_get(actor, ACTOR_X), y,
                                        actor_get(actor, ACTOR_WIDTH),
                                        actor_get(actor, ACTOR_HEIGHT), -1, properties);
    if (frame != nullptr && actor_get(actor, ACTOR_MIRRORED) != 0)
        json_object_set_new(object, "gid",
                            json_integer(json_integer_at(object, "gid") | TILED_MIRRORED));
    /* What has no frame is never drawn by the game, and would be lost to sight in the map. */
    if (actor_shown_frame(actor) != NO_ACTOR_FRAME && actor_is_hidden(actor))
        json_object_set_new(object, "visible", json_false());
    return object;
}

static json_t *actor_objects(const Scene *scene)
{
    json_t *objects = json_array();
    for (size_t i = 0; i < scene->level->actors->len; i++)
        if (actor_get(level_actor(scene->level, i), ACTOR_TYPE) != EMPTY_SLOT)
            json_append(&objects, actor_object(scene, i));
    return objects;
}

bool scene_write_map(GString *out, const Scene *scene, RetroarcError *error)
{
    const Level *level = scene->level;
    if (scene->frames_failure != nullptr)
        return FAIL_WITH(error, scene->frames_failure);
    const uint8_t *stored = level_layer(level, 0);
    g_autofree int *cells = g_new(int, level->cells->len);
    for (size_t i = 0; i < level->cells->len; i++)
        cells[i] = stored[i] < FIRST_EMPTY_CELL ? stored[i] + 1 : 0;
    json_t *start = tiled_object(
        level->actors->len + 1, "start", "start", little_u16(level->header.start[0]) * TILE_SIDE,
        little_u16(level->header.start[1]) * TILE_SIDE, 0, 0, -1, json_array());
    /* In the order in which the game draws them. */
    TiledLayer layers[] = {
        {LEVEL_MAP_LAYERS[LAYER_BACK], .cells = cells,
         .parallax = level->header.has_no_parallax ? nullptr : "0.25"},
        {LEVEL_MAP_LAYERS[LAYER_ACTORS], .objects = actor_objects(scene), .color = "#ff4040"},
        {LEVEL_MAP_LAYERS[LAYER_FRONT], .cells = cells + level->cells->len / LEVEL_LAYERS},
        {LEVEL_MAP_LAYERS[LAYER_START], .objects = json_pack("[o]", start), .color = "#40ff40"},
    };
    g_autofree char *image = g_strconcat(scene->stem, TILESET_ENDING, nullptr);
    g_autoptr(json_t) frames = frames_tileset(scene);
    const TiledMap map = {
        .width = level->width,
        .height = level->height,
        .background = level->palette.colors[0],
        .tileset = {.name = "tiles",
                    .image = image,
                    .image_width = TILESET_SIDE,
                    .image_height = TILESET_SIDE,
                    .side = TILE_SIDE,
                    .count = TILE_COUNT + 1,
                    .tiles = {.count = TILE_COUNT, .write = write_tile, .context = (void *)level}},
        .properties = json_array(),
        .layers = layers,
        .layer_count = G_N_ELEMENTS(layers),
        .second_tileset = frames};
    return tiled_write_map(out, &map, error);
}
