#include "formats/adventure/zone.h"

#include "base/bounds.h"
#include "formats/adventure/records.h"

Span zone_grid_span(const ZoneRecord *record)
{
    return (Span){record->grid_offset, (uint64_t)record->width * record->height * ZONE_LAYERS * 2};
}

Zone *zone_new(Dialect dialect)
{
    Zone *zone = g_new0(Zone, 1);
    zone->dialect = dialect;
    zone->hotspots = g_array_new(FALSE, FALSE, sizeof(Hotspot));
    zone->monsters = g_array_new(FALSE, FALSE, sizeof(Monster));
    zone->actions = g_array_new(FALSE, FALSE, sizeof(Action));
    zone->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    return zone;
}

void zone_free(Zone *zone)
{
    if (zone == NULL)
        return;
    g_array_unref(zone->hotspots);
    g_array_unref(zone->monsters);
    g_array_unref(zone->actions);
    g_array_unref(zone->steps);
    blob_unref(zone->bytes);
    g_free(zone);
}

static void keep_if_whole(const Cursor *cursor, GArray *array, const void *element)
{
    if (cursor->fault == NULL)
        g_array_append_vals(array, element, 1);
}

static size_t parse_object_count(Cursor *cursor)
{
    size_t count = cursor_u16(cursor);
    if (count > LIMIT_ZONE_OBJECTS)
        cursor_fail(cursor, "the count of hotspots or monsters is past the limit");
    return count;
}

static RawText parse_tile_list(Cursor *cursor)
{
    return cursor_bytes(cursor, (size_t)cursor_u16(cursor) * 2);
}

static void parse_hotspots(Cursor *cursor, Zone *zone)
{
    for (size_t left = parse_object_count(cursor); left > 0 && cursor->fault == NULL; left--) {
        Hotspot hotspot;
        hotspot.type = cursor_u32(cursor);
        hotspot.x = cursor_u16(cursor);
        hotspot.y = cursor_u16(cursor);
        hotspot.enabled = cursor_u16(cursor);
        hotspot.argument = cursor_u16(cursor);
        keep_if_whole(cursor, zone->hotspots, &hotspot);
    }
}

static void parse_monster(Cursor *cursor, Zone *zone)
{
    Monster monster = {0};
    monster.character = cursor_u16(cursor);
    monster.x = cursor_u16(cursor);
    monster.y = cursor_u16(cursor);
    if (zone->dialect == DIALECT_DTA) {
        monster.loot = cursor_u16(cursor);
        monster.drops_loot = cursor_u32(cursor) != 0;
        for (size_t i = 0; i < MONSTER_WAYPOINTS; i++) {
            monster.waypoints[i][0] = (int32_t)cursor_u32(cursor);
            monster.waypoints[i][1] = (int32_t)cursor_u32(cursor);
        }
    }
    keep_if_whole(cursor, zone->monsters, &monster);
}

static void parse_izax(Cursor *cursor, Zone *zone)
{
    cursor_block(cursor, "IZAX");
    zone->izax_unknown = cursor_u16(cursor);
    for (size_t left = parse_object_count(cursor); left > 0 && cursor->fault == NULL; left--)
        parse_monster(cursor, zone);
    zone->tile_lists[LIST_REQUIRED_ITEMS] = parse_tile_list(cursor);
    if (zone->dialect == DIALECT_DTA)
        zone->tile_lists[LIST_GOAL_ITEMS] = parse_tile_list(cursor);
}

static void parse_izx2(Cursor *cursor, Zone *zone)
{
    cursor_block(cursor, "IZX2");
    zone->tile_lists[LIST_PROVIDED_ITEMS] = parse_tile_list(cursor);
}

static void parse_izx3(Cursor *cursor, Zone *zone)
{
    cursor_block(cursor, "IZX3");
    zone->tile_lists[LIST_NPCS] = parse_tile_list(cursor);
}

static void parse_izx4(Cursor *cursor, Zone *zone)
{
    cursor_block(cursor, "IZX4");
    zone->izx4_unknown = cursor_u16(cursor);
}

static size_t parse_steps(Cursor *cursor, GArray *steps)
{
    size_t count = cursor_u16(cursor);
    for (size_t i = 0; i < count && cursor->fault == NULL; i++) {
        Step step;
        step.opcode = cursor_u16(cursor);
        for (size_t a = 0; a < STEP_ARGUMENTS; a++)
            step.arguments[a] = (int16_t)cursor_u16(cursor);
        step.text = cursor_string(cursor);
        keep_if_whole(cursor, steps, &step);
    }
    return count;
}

static void parse_actions(Cursor *cursor, Zone *zone)
{
    for (size_t left = cursor_u16(cursor); left > 0 && cursor->fault == NULL; left--) {
        Action action = {.first_step = zone->steps->len};
        cursor_block(cursor, "IACT");
        action.condition_count = parse_steps(cursor, zone->steps);
        action.instruction_count = parse_steps(cursor, zone->steps);
        keep_if_whole(cursor, zone->actions, &action);
    }
}

static void parse_action_names(Cursor *cursor, Zone *zone)
{
    for (uint16_t index = 0; cursor_next_id(cursor, &index);) {
        RawText name = cursor_name(cursor, 16);
        if (index < zone->actions->len)
            g_array_index(zone->actions, Action, index).name = name;
    }
}

void zone_parse_part(Cursor *cursor, ZonePart part, Zone *zone)
{
    static void (*const PARSERS[PART_COUNT])(Cursor *, Zone *) = {
        [PART_HOTSPOTS] = parse_hotspots,
        [PART_IZAX] = parse_izax,
        [PART_IZX2] = parse_izx2,
        [PART_IZX3] = parse_izx3,
        [PART_IZX4] = parse_izx4,
        [PART_ACTIONS] = parse_actions,
        [PART_ACTION_NAMES] = parse_action_names,
    };
    PARSERS[part](cursor, zone);
}

/* Joins the parts, so that a DAW's zone parses like a DTA's. */
static Blob *load_parts(const Source *source, const ZoneRecord *record, size_t size,
                        RetroarcError *error)
{
    g_autoptr(Blob) bytes = blob_new(size, error);
    size_t filled = 0;
    for (ZonePart part = 0; bytes != NULL && part < PART_COUNT; part++) {
        Span span = record->parts[part];
        if (!source_read(source, span.offset, bytes->bytes + filled, span.size, error))
            return NULL;
        filled += span.size;
    }
    return g_steal_pointer(&bytes);
}

Zone *zone_load(const Game *game, const ZoneRecord *record, Problems *problems,
                RetroarcError *error)
{
    uint64_t size = 0;
    for (ZonePart part = 0; part < PART_COUNT; part++)
        size += record->parts[part].size;
    bool too_large = size > LIMIT_ZONE_BYTES;

    g_autoptr(Zone) zone = zone_new(game->dialect);
    Cursor cursor = cursor_over(NULL, 0, span_end(zone_grid_span(record)));
    if (too_large) {
        cursor_fail(&cursor, "its objects and actions are past the limit on bytes");
    } else {
        zone->bytes = load_parts(game->source, record, size, error);
        if (zone->bytes == NULL)
            return NULL;
        cursor = cursor_over(zone->bytes->bytes, size, cursor.origin);
    }
    for (ZonePart part = 0; part < PART_COUNT; part++)
        if (game->dialect == DIALECT_DTA ? part != PART_ACTION_NAMES : record->parts[part].size > 0)
            zone_parse_part(&cursor, part, zone);
    if (cursor_left(&cursor) > 0)
        cursor_fail(&cursor, "there is data after its last action");
    if (cursor.flaw != NULL && game->dialect == DIALECT_DTA) /* a DAW's is its section's */
        problems_add(problems, "ZONE", cursor.flaw_offset, "zone %u: %s", record->id, cursor.flaw);
    if (cursor.fault != NULL && !record->damaged)
        problems_add(problems, "ZONE", cursor_offset(&cursor), "zone %u: %s", record->id,
                     cursor.fault);
    zone->damaged = cursor.fault != NULL || (record->damaged && game->dialect == DIALECT_DAW);
    return g_steal_pointer(&zone);
}

static void inspect_grid(const Game *game, const ZoneRecord *record, const Blob *grid,
                         Problems *problems)
{
    size_t strays = 0;
    size_t first = 0;
    for (size_t at = 0; at < grid->size; at += 2) {
        uint16_t tile = little_u16(grid->bytes + at);
        if (tile != NO_ID && tile >= game->tile_count && strays++ == 0)
            first = at;
    }
    if (strays > 0)
        problems_add(problems, "ZONE", record->grid_offset + first,
                     "zone %u: tile id %u is out of range (there are %zu tiles); "
                     "such cells, %zu in all, are drawn empty",
                     record->id, little_u16(grid->bytes + first), game->tile_count, strays);
}

void zone_inspect(const Game *game, const ZoneRecord *record, Problems *problems)
{
    RetroarcError error;
    g_autoptr(Blob) grid = source_load(game->source, zone_grid_span(record), &error);
    if (grid != NULL)
        inspect_grid(game, record, grid, problems);
    g_autoptr(Zone) zone = grid != NULL ? zone_load(game, record, problems, &error) : NULL;
    if (zone == NULL)
        problems_add(problems, "ZONE", record->grid_offset, "zone %u: %s", record->id,
                     error.message);
}
