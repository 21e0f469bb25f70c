#include "games/adventure/map_objects.h"

#include "games/adventure/vocabulary.h"

json_t *tiled_property(const char *name, const char *type, json_t *value)
{
    return json_pack("{s:s, s:s, s:o}", "name", name, "type", type, "value", value);
}

static void add_int(json_t **properties, const char *name, json_int_t value)
{
    json_append(properties, tiled_property(name, "int", json_integer(value)));
}

static void add_bool(json_t **properties, const char *name, bool value)
{
    json_append(properties, tiled_property(name, "bool", json_boolean(value)));
}

static void add_text(json_t **properties, const char *name, const char *value)
{
    if (value != NULL && *value != '\0')
        json_append(properties, tiled_property(name, "string", json_string(value)));
}

static json_t *cell_object(size_t id, const char *name, const char *type, int x, int y,
                           json_t *properties)
{
    /* clang-format off */
    return json_pack("{s:i, s:s, s:s, s:i, s:i, s:i, s:i, s:i, s:b, s:o}",
                     "id", (int)id, "name", name, "type", type,
                     "x", x * TILE_SIDE, "y", y * TILE_SIDE,
                     "width", TILE_SIDE, "height", TILE_SIDE,
                     "rotation", 0, "visible", true, "properties", properties);
    /* clang-format on */
}

static json_t *hotspot_object(Reader *reader, const Hotspot *hotspot, size_t index)
{
    const char *type = hotspot_type_name(hotspot->type);
    const HotspotRole role = hotspot_role(hotspot->type);
    const int argument = hotspot->argument;
    g_autoptr(GString) name = g_string_new(type);
    g_autofree char *target = NULL;
    json_t *properties = json_array();
    add_int(&properties, "index", (json_int_t)index);
    add_int(&properties, "type_id", hotspot->type);
    add_bool(&properties, "enabled", hotspot->enabled != 0);
    if (argument != NO_ID && role == HOTSPOT_LEADS_TO_ZONE) {
        g_string_append_printf(name, " to zone %d", argument);
        add_int(&properties, "zone", argument);
        if (game_has_zone(reader, argument)) {
            target = game_zone_name(reader, argument);
            json_append(&properties, tiled_property("map", "file",
                                                    json_take_string(zone_file_name(
                                                        reader->game, hotspot->argument, ".tmj"))));
        }
    } else if (argument != NO_ID && role == HOTSPOT_HOLDS_TILE) {
        target = game_tile_name(reader, argument);
        add_int(&properties, "tile", argument);
    } else if (argument != NO_ID) {
        add_int(&properties, "argument", argument);
    }
    if (target != NULL)
        g_string_append_printf(name, " (%s)", target);
    return cell_object(index + 1, name->str, type, hotspot->x, hotspot->y, properties);
}

json_t *tiled_hotspots(Reader *reader, const Zone *zone)
{
    json_t *objects = json_array();
    for (size_t i = 0; i < zone->hotspots->len; i++)
        json_append(&objects,
                    hotspot_object(reader, &g_array_index(zone->hotspots, Hotspot, i), i));
    return objects;
}

static void add_waypoints(json_t **properties, const Monster *monster)
{
    g_autoptr(GString) route = g_string_new(NULL);
    bool used = false;
    for (size_t i = 0; i < MONSTER_WAYPOINTS; i++)
        used |= monster->waypoints[i][0] > 0 || monster->waypoints[i][1] > 0;
    for (size_t i = 0; used && i < MONSTER_WAYPOINTS; i++)
        g_string_append_printf(route, "%s%d,%d", i > 0 ? " " : "", monster->waypoints[i][0],
                               monster->waypoints[i][1]);
    add_text(properties, "waypoints", route->str);
}

static json_t *monster_object(Reader *reader, const Monster *monster, size_t index, size_t id)
{
    g_autofree char *name = game_character_name(reader, monster->character);
    if (name == NULL)
        name = g_strdup_printf("character %u", monster->character);
    json_t *properties = json_array();
    add_int(&properties, "index", (json_int_t)index);
    add_int(&properties, "character", monster->character);
    if (monster->drops_loot && monster->loot == 0) {
        add_text(&properties, "loot", "reward item");
    } else if (monster->drops_loot && monster->loot != NO_ID) {
        g_autofree char *loot = game_tile_name(reader, monster->loot - 1);
        add_text(&properties, "loot", loot);
        add_int(&properties, "loot_tile", monster->loot - 1);
    }
    add_waypoints(&properties, monster);
    return cell_object(id, name, "monster", monster->x, monster->y, properties);
}

json_t *tiled_monsters(Reader *reader, const Zone *zone)
{
    json_t *objects = json_array();
    for (size_t i = 0; i < zone->monsters->len; i++)
        json_append(&objects, monster_object(reader, &g_array_index(zone->monsters, Monster, i), i,
                                             zone->hotspots->len + i + 1));
    return objects;
}

static void add_tile_list(json_t **properties, const char *name, Reader *reader, RawText list)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t at = 0; at < list.size; at += 2) {
        int tile = little_u16(list.bytes + at);
        g_autofree char *tile_name = game_tile_name(reader, tile);
        g_string_append_printf(text, "%s%d", at > 0 ? ", " : "", tile);
        if (tile_name != NULL)
            g_string_append_printf(text, " (%s)", tile_name);
    }
    add_text(properties, name, text->str);
}

json_t *tiled_zone_properties(Reader *reader, const ZoneRecord *record, const Zone *zone)
{
    static const char *const LIST_NAMES[LIST_COUNT] = {
        [LIST_REQUIRED_ITEMS] = "required_items",
        [LIST_GOAL_ITEMS] = "goal_items",
        [LIST_PROVIDED_ITEMS] = "provided_items",
        [LIST_NPCS] = "npcs",
    };
    g_autofree char *name = game_zone_name(reader, record->id);
    json_t *properties = json_array();
    add_int(&properties, "zone", record->id);
    add_text(&properties, "name", name);
    add_text(&properties, "type", zone_type_name(record->type));
    add_int(&properties, "type_id", record->type);
    if (reader->game->dialect == DIALECT_DTA) {
        add_text(&properties, "planet", planet_name(record->planet));
        add_int(&properties, "planet_id", record->planet);
        add_int(&properties, "shared_counter", (int16_t)record->shared_counter);
    }
    for (TileList list = 0; list < LIST_COUNT; list++)
        add_tile_list(&properties, LIST_NAMES[list], reader, zone->tile_lists[list]);
    add_int(&properties, "izax_unknown", zone->izax_unknown);
    add_int(&properties, "izx4_unknown", zone->izx4_unknown);
    if (zone->damaged)
        add_bool(&properties, "damaged", true);
    return properties;
}
