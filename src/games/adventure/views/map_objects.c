/* Hotspots, monsters and a zone's own fields, as Tiled objects and properties. */
#include "games/adventure/views/maps.h"

#include "formats/tiled/tiled.h"
#include "games/adventure/model/usage.h"
#include "games/adventure/model/vocabulary.h"

static json_t *cell_object(size_t id, const char *name, const char *type, int x, int y, int tile,
                           json_t *properties)
{
    return tiled_object(id, name, type, x * TILE_SIDE, y * TILE_SIDE, TILE_SIDE, TILE_SIDE, tile,
                        properties);
}

static void add_destination(json_t **properties, Reader *reader, int zone)
{
    g_autofree char *map = zone_file_name(reader->game, (unsigned)zone, ".tmj");
    tiled_add_int(properties, "zone", zone);
    if (game_has_zone(reader, zone))
        tiled_add_file(properties, "map", map);
}

static json_t *hotspot_object(Reader *reader, const ZoneRecord *record, const Hotspot *hotspot,
                              size_t index)
{
    const char *type = hotspot_type_name(hotspot->type);
    const HotspotRole role = hotspot_role(hotspot->type);
    const int argument = hotspot->argument;
    g_autoptr(GString) name = g_string_new(type);
    g_autofree char *target = nullptr;
    int tile = -1;
    json_t *properties = json_array();
    tiled_add_int(&properties, "index", (json_int_t)index);
    tiled_add_int(&properties, "type_id", hotspot->type);
    tiled_add_bool(&properties, "enabled",
                   record->saved != nullptr ? hotspot->enabled != 0
                                            : hotspot_starts_enabled(hotspot->type));
    if (argument != NO_ID && role == HOTSPOT_LEADS_TO_ZONE) {
        g_string_append_printf(name, " to zone %d", argument);
        add_destination(&properties, reader, argument);
        target = game_zone_name(reader, argument);
    } else if (argument != NO_ID && role == HOTSPOT_HOLDS_TILE) {
        target = game_tile_name(reader, argument);
        tiled_add_int(&properties, "tile", argument);
        tile = (size_t)argument < reader->game->tile_count ? argument : -1;
    } else if (argument != NO_ID) {
        tiled_add_int(&properties, "argument", argument);
    }
    const IdList outside =
        hotspot->type == HOTSPOT_DOOR_OUT ? usage_outside_of(reader, record->id) : (IdList){};
    if (outside.count > 0)
        add_destination(&properties, reader, outside.ids[0]);
    g_autoptr(GString) ways = g_string_new(nullptr);
    for (size_t i = 0; outside.count > 1 && i < MIN(outside.count, MOST_WAYS_OUT); i++)
        g_string_append_printf(ways, "%s%d", i > 0 ? "," : "", outside.ids[i]);
    tiled_add_text(&properties, "zone_ids", ways->str);
    if (target != nullptr)
        g_string_append_printf(name, " (%s)", target);
    return cell_object(index + 1, name->str, type, hotspot->x, hotspot->y, tile, properties);
}

json_t *map_hotspots(Reader *reader, const ZoneRecord *record, const Zone *zone)
{
    json_t *objects = json_array();
    for (size_t i = 0; i < zone->hotspots.count; i++)
        json_append(&objects, hotspot_object(reader, record, &zone->hotspots.items[i], i));
    return objects;
}

char *monster_waypoints(const Monster *monster)
{
    GString *route = g_string_new(nullptr);
    bool used = false;
    for (size_t i = 0; i < MONSTER_WAYPOINTS; i++)
        used |= monster->waypoints[i][0] > 0 || monster->waypoints[i][1] > 0;
    for (size_t i = 0; used && i < MONSTER_WAYPOINTS; i++)
        g_string_append_printf(route, "%s%d,%d", i > 0 ? " " : "", monster->waypoints[i][0],
                               monster->waypoints[i][1]);
    return g_string_free(route, FALSE);
}

int character_first_tile(Reader *reader, int id)
{
    enum { FACING_DOWN = 1 };
    Character character;
    const bool exists = game_character(reader, id, &character);
    for (size_t i = 0; exists && i < CHARACTER_FRAMES; i++) {
        const uint16_t tile = character.frames[(FACING_DOWN + i) % CHARACTER_FRAMES];
        if (tile < reader->game->tile_count)
            return tile;
    }
    return -1;
}

static json_t *monster_object(Reader *reader, const Monster *monster, size_t index, size_t id)
{
    g_autofree char *name = game_character_name(reader, monster->character);
    if (name == nullptr)
        name = g_strdup_printf("character %u", monster->character);
    json_t *properties = json_array();
    tiled_add_int(&properties, "index", (json_int_t)index);
    tiled_add_int(&properties, "character", monster->character);
    if (monster->drops_loot && monster->loot == 0) {
        tiled_add_text(&properties, "loot", LOOT_IS_REWARD);
    } else if (monster_loot(monster) >= 0) {
        g_autofree char *loot = game_tile_name(reader, monster_loot(monster));
        tiled_add_text(&properties, "loot", loot);
        tiled_add_int(&properties, "loot_tile", monster_loot(monster));
    }
    g_autofree char *waypoints = monster_waypoints(monster);
    tiled_add_text(&properties, "waypoints", waypoints);
    return cell_object(id, name, "monster", monster->x, monster->y,
                       character_first_tile(reader, monster->character), properties);
}

json_t *map_monsters(Reader *reader, const Zone *zone)
{
    json_t *objects = json_array();
    for (size_t i = 0; i < zone->monsters.count; i++)
        json_append(&objects, monster_object(reader, &zone->monsters.items[i], i,
                                             zone->hotspots.count + i + 1));
    return objects;
}

/* Once to read, and once as bare ids. Tiled has no properties that are lists. */
static void add_tile_list(json_t **properties, const char *name, Reader *reader, RawText list)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GString) ids = g_string_new(nullptr);
    for (size_t i = 0; i < list.size / 2; i++) {
        g_autofree char *tile_name = game_tile_name(reader, tile_list_at(list, i));
        g_string_append_printf(ids, "%s%d", i > 0 ? "," : "", tile_list_at(list, i));
        g_string_append_printf(text, "%s%d", i > 0 ? ", " : "", tile_list_at(list, i));
        if (tile_name != nullptr)
            g_string_append_printf(text, " (%s)", tile_name);
    }
    g_autofree char *ids_name = g_strconcat(name, "_ids", nullptr);
    tiled_add_text(properties, name, text->str);
    tiled_add_text(properties, ids_name, ids->str);
}

json_t *map_zone_properties(Reader *reader, const ZoneRecord *record, const Zone *zone)
{
    g_autofree char *name = game_zone_name(reader, record->id);
    json_t *properties = json_array();
    tiled_add_int(&properties, "zone", record->id);
    tiled_add_text(&properties, "name", name);
    tiled_add_text(&properties, "type", zone_type_name(record->header.type));
    tiled_add_int(&properties, "type_id", record->header.type);
    if (reader->game->dialect == DIALECT_DTA) {
        tiled_add_text(&properties, "planet", planet_name(record->header.planet));
        tiled_add_int(&properties, "planet_id", record->header.planet);
        tiled_add_int(&properties, "shared_counter", (int16_t)record->header.shared_counter);
    }
    for (TileList list = 0; list < LIST_COUNT; list++)
        add_tile_list(&properties, tile_list_name(list), reader, zone->tile_lists[list]);
    tiled_add_int(&properties, "izax_unknown", zone->izax_unknown);
    tiled_add_int(&properties, "izx4_unknown", zone->izx4_unknown);
    if (zone->damaged)
        tiled_add_bool(&properties, "damaged", true);
    return properties;
}
