/* One hotspot or monster, as views/map_objects.c writes it. rules.c checks what its numbers name.
 */
#include "games/adventure/edit/edit.h"

#include "formats/tiled/tiled_reader.h"
#include "games/adventure/model/usage.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/views/maps.h"

/* *value stays as it is if there is no such property. */
static bool read_id(const EditedMap *edited, const json_t *object, const char *name,
                    json_int_t most, json_int_t *value)
{
    const json_t *property = tiled_find_property(object, name);
    if (property == nullptr)
        return true;
    *value = json_integer_value(property);
    return (json_is_integer(property) && *value >= 0 && *value <= most) ||
           REFUSE(edited, "its '%s' must be a whole number from 0 to %" JSON_INTEGER_FORMAT, name,
                  most);
}

/* Gives the cell, and in *tile the tile that the object shows, or -1. */
static bool read_place(const EditedMap *edited, const json_t *object, uint16_t *x, uint16_t *y,
                       int *tile)
{
    int column = 0;
    int row = 0;
    RetroarcError *error = edited->reader->error;
    if (!tiled_read_tile(edited->map, TILESET_STEM, json_integer_at(object, "gid"), tile, error) ||
        !tiled_read_cell_of(edited->map, object, TILE_SIDE, &column, &row, error))
        return false;
    if (json_number_value(json_object_get(object, "rotation")) != 0)
        return REFUSE(edited, "it is rotated, which the game cannot show");
    if (MIN(column, row) < 0 || MAX(column, row) > UINT16_MAX)
        return REFUSE(edited, "it is outside the map");
    *x = (uint16_t)column;
    *y = (uint16_t)row;
    return true;
}

/* A type may be changed by its name or by its number. */
static bool read_hotspot_type(const EditedMap *edited, const json_t *object, bool is_new,
                              uint32_t *type)
{
    const char *name = tiled_type_of(object);
    json_int_t number = is_new ? -1 : (json_int_t)*type;
    if (!read_id(edited, object, "type_id", UINT32_MAX, &number))
        return false;
    const bool is_renamed = *name != '\0' && strcmp(name, "unknown") != 0 &&
                            (is_new || strcmp(name, hotspot_type_name(*type)) != 0);
    if (is_renamed && number != (is_new ? -1 : (json_int_t)*type) &&
        number != hotspot_type_by_name(name))
        return REFUSE(edited,
                      "its type is '%s', but its 'type_id' means '%s'; change both, or just one",
                      name, hotspot_type_name((uint32_t)number));
    if (is_renamed && (number = hotspot_type_by_name(name)) < 0)
        return REFUSE(edited, "'%s' is not a type of hotspot", name);
    *type = (uint32_t)number;
    return number >= 0 || REFUSE(edited, "it needs a type (or class), such as door-in or item");
}

/* Any other property would be lost. One left from an earlier type has the value `stale`. */
static bool check_names(const EditedMap *edited, const json_t *object, const char *const *known,
                        json_int_t stale)
{
    const json_t *properties = json_object_get(object, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const char *name = json_text_at(json_array_get(properties, i), "name");
        const json_t *value = json_object_get(json_array_get(properties, i), "value");
        if (!g_strv_contains(known, name) &&
            !(json_is_integer(value) && json_integer_value(value) == stale))
            return REFUSE(edited, "the game has no place for its property '%s'", name);
    }
    return true;
}

/* `old` is the zone that it led to. Its 'map' only names a zone's file, so must agree with one. */
static bool check_destination(const EditedMap *edited, const json_t *object, bool is_door_out,
                              json_int_t old)
{
    const json_t *zone = tiled_find_property(object, "zone");
    const json_int_t now = zone != nullptr ? json_integer_value(zone) : old;
    const char *map = json_string_value(tiled_find_property(object, "map"));
    /* Tiled may put folders before the name. */
    g_autofree char *name = map != nullptr ? g_path_get_basename(map) : nullptr;
    const json_int_t named = name != nullptr ? g_ascii_strtoll(name, nullptr, 10) : old;
    if (is_door_out && now != old)
        return REFUSE(
            edited, "a door-out leads back to where the hero came in, so its 'zone' cannot be set");
    return named == old || named == now || REFUSE(edited, "its 'map' is only a link; set 'zone'");
}

static bool read_argument(const EditedMap *edited, const json_t *object, const Hotspot *before,
                          uint32_t type, json_int_t *argument)
{
    const HotspotRole role = hotspot_role(type);
    const char *name = role == HOTSPOT_HOLDS_TILE      ? "tile"
                       : role == HOTSPOT_LEADS_TO_ZONE ? "zone"
                                                       : "argument";
    const bool is_door_out = type == HOTSPOT_DOOR_OUT;
    const IdList outside = before->type == HOTSPOT_DOOR_OUT
                               ? usage_outside_of(edited->reader, edited->id)
                               : (IdList){};
    const json_int_t old = outside.count > 0 ? outside.ids[0] : before->argument;
    const char *const known[] = {
        "index", "type_id", "enabled", "map", "zone_ids", name, is_door_out ? "zone" : nullptr,
        nullptr};
    /* In the copy of a map that makes a new zone, the labels still tell of the old one. */
    const bool has_own_labels =
        !edited->is_exact && game_zone(edited->reader->game, edited->id) != nullptr;
    return check_names(edited, object, known, old) &&
           (!has_own_labels || check_destination(edited, object, is_door_out, old)) &&
           read_id(edited, object, name, NO_ID, argument);
}

bool object_read_hotspot(const EditedMap *edited, const json_t *object, int source, void *out)
{
    const Hotspot before = source >= 0 ? edited->zone->hotspots.items[source]
                                       : (Hotspot){.enabled = 1, .argument = NO_ID};
    Hotspot spot = before;
    int shown = -1;
    if (!read_place(edited, object, &spot.x, &spot.y, &shown) ||
        !read_hotspot_type(edited, object, source < 0, &spot.type))
        return false;
    const HotspotRole role = hotspot_role(spot.type);
    json_int_t argument = NO_ID;
    if (!read_argument(edited, object, &before, spot.type, &argument))
        return false;
    if (role == HOTSPOT_HOLDS_TILE && shown >= 0 &&
        (shown != before.argument || argument == NO_ID)) {
        if (argument != NO_ID && argument != before.argument && argument != shown)
            return REFUSE(edited, "it shows tile %d, but its 'tile' says another", shown);
        argument = shown;
    }
    const json_t *enabled = tiled_find_property(object, "enabled");
    if (enabled != nullptr && !json_is_boolean(enabled))
        return REFUSE(edited, "its 'enabled' must be a bool property");
    if (enabled != nullptr && json_is_true(enabled) != hotspot_starts_enabled(spot.type))
        edited->editor->switched++;
    spot.argument = (uint16_t)argument;
    *(Hotspot *)out = spot;
    return true;
}

static bool read_character(const EditedMap *edited, const json_t *object, int before, int shown,
                           uint16_t *character)
{
    Reader *reader = edited->reader;
    json_int_t id = before;
    if (!read_id(edited, object, "character", NO_ID, &id))
        return false;
    const Model *model = edited->editor->model;
    if (id == before && shown >= 0 && shown != character_first_tile(reader, before) &&
        !model_character_shows(model, before, shown)) {
        size_t owners = 0;
        for (size_t each = 0; each < model_count(model, FAMILY_CHARACTER); each++) {
            if (model_character_shows(model, (int)each, shown)) {
                id = (json_int_t)each;
                owners++;
            }
        }
        if (owners != 1)
            return REFUSE(edited,
                          "%zu characters have tile %d; say which with an int property 'character'",
                          owners, shown);
    }
    *character = (uint16_t)id;
    return id >= 0 || REFUSE(edited, "it needs an int property 'character'");
}

/* A name outside ASCII may have been exported in another code page, so any label passes for it. */
static bool is_label_of(const EditedMap *edited, const char *label, int tile)
{
    g_autofree char *name = tile >= 0 ? game_tile_name(edited->reader, tile) : nullptr;
    g_autofree char *new_name =
        tile >= 0 ? model_name(edited->reader, edited->editor->model, FAMILY_TILE, (size_t)tile)
                  : nullptr;
    return g_strcmp0(label, new_name) == 0 ||
           (name != nullptr && (strcmp(label, name) == 0 || !g_str_is_ascii(name)));
}

static bool read_loot(const EditedMap *edited, const json_t *object, Monster *monster)
{
    json_int_t tile = -1;
    if (!read_id(edited, object, "loot_tile", NO_ID - 2, &tile))
        return false;
    const char *label = json_string_value(tiled_find_property(object, "loot"));
    const bool is_reward = tile < 0 && g_strcmp0(label, LOOT_IS_REWARD) == 0;
    const bool is_cleared =
        label != nullptr && *label == '\0' && (tile < 0 || tile != monster_loot(monster));
    if (label != nullptr && !is_reward && !is_cleared && !edited->is_exact &&
        !(tile >= 0 && (is_label_of(edited, label, (int)tile) ||
                        is_label_of(edited, label, monster_loot(monster)))))
        return REFUSE(edited, "its 'loot' is only a label; set 'loot_tile'");
    if (tile == monster_loot(monster) && is_reward == (monster->drops_loot && monster->loot == 0))
        return true;
    monster->drops_loot = is_reward || tile >= 0;
    monster->loot = monster->drops_loot ? (uint16_t)(tile + 1) : NO_ID;
    return true;
}

/* `old` is the monster before it was moved. A patrol whose route is not edited takes it along. */
static bool read_waypoints(const EditedMap *edited, const json_t *object, const Monster *old,
                           Monster *monster)
{
    const char *property = json_string_value(tiled_find_property(object, "waypoints"));
    const char *rest = property != nullptr ? property : "";
    g_autofree char *before = monster_waypoints(monster);
    if (strcmp(rest, before) == 0) {
        for (size_t i = 0; *before != '\0' && !edited->is_exact && i < MONSTER_WAYPOINTS; i++) {
            if (!waypoint_is_used(monster->waypoints[i]))
                continue;
            monster->waypoints[i][0] += monster->x - old->x;
            monster->waypoints[i][1] += monster->y - old->y;
            if ((monster->x != old->x || monster->y != old->y) &&
                MIN(monster->waypoints[i][0], monster->waypoints[i][1]) < 0)
                return REFUSE(edited,
                              "its 'waypoints' move with it, and one would be outside the map");
        }
        return true;
    }
    memset(monster->waypoints, 0xFF, sizeof monster->waypoints);
    for (size_t i = 0; property != nullptr && *property != '\0' && i < 2 * MONSTER_WAYPOINTS; i++) {
        char *end = nullptr;
        monster->waypoints[i / 2][i % 2] = (int32_t)g_ascii_strtoll(rest, &end, 10);
        if (end == rest)
            return REFUSE(edited, "its 'waypoints' must be four cells, as in 1,2 3,4 5,6 7,8");
        rest = end + strspn(end, ", ");
    }
    return *rest == '\0' || REFUSE(edited, "its 'waypoints' must be no more than four cells");
}

bool object_read_monster(const EditedMap *edited, const json_t *object, int source, void *out)
{
    Monster monster = {.loot = NO_ID, .waypoints = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}}};
    if (source >= 0)
        monster = edited->zone->monsters.items[source];
    const Monster old = monster;
    int shown = -1;
    const char *const known[] = {"index", "character", "loot", "loot_tile", "waypoints", nullptr};
    if (!check_names(edited, object, known, INT64_MIN) ||
        !read_place(edited, object, &monster.x, &monster.y, &shown) ||
        !read_character(edited, object, source >= 0 ? monster.character : -1, shown,
                        &monster.character))
        return false;
    *(Monster *)out = monster;
    if (edited->reader->game->dialect == DIALECT_DAW)
        return (tiled_find_property(object, "loot_tile") == nullptr &&
                tiled_find_property(object, "waypoints") == nullptr) ||
               REFUSE(edited, "this game's monsters have no loot or waypoints");
    return read_loot(edited, object, out) && read_waypoints(edited, object, &old, out);
}
