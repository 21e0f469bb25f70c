#include "games/adventure/model/zone.h"

#include "base/limits.h"
#include "base/text.h"

static Zone *zone_new(Dialect dialect)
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

/* `array` is NULL when a part is only passed over. */
static void keep_if_whole(const Cursor *cursor, GArray *array, const void *element)
{
    if (cursor->problem == NULL && array != NULL)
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

static Span span_since(const Cursor *cursor, uint64_t start)
{
    return (Span){start, cursor_offset(cursor) - start};
}

static void parse_hotspots(Cursor *cursor, Zone *zone)
{
    const uint64_t start = cursor_offset(cursor);
    const size_t count = parse_object_count(cursor);
    cursor_expect(cursor, count > 0);
    for (size_t left = count; left > 0 && cursor->problem == NULL; left--) {
        Hotspot hotspot;
        hotspot.type = cursor_u32(cursor);
        hotspot.x = cursor_u16(cursor);
        hotspot.y = cursor_u16(cursor);
        hotspot.enabled = cursor_u16(cursor);
        hotspot.argument = cursor_u16(cursor);
        cursor_expect(cursor, hotspot.type <= UINT8_MAX && hotspot.enabled == 1);
        keep_if_whole(cursor, zone->hotspots, &hotspot);
    }
    zone->hotspot_list = span_since(cursor, start);
}

static void parse_monster(Cursor *cursor, Zone *zone)
{
    Monster monster = {0};
    monster.character = cursor_u16(cursor);
    monster.x = cursor_u16(cursor);
    monster.y = cursor_u16(cursor);
    if (zone->dialect == DIALECT_DTA) {
        monster.loot = cursor_u16(cursor);
        monster.drops_loot = cursor_u32(cursor);
        for (size_t i = 0; i < MONSTER_WAYPOINTS; i++) {
            monster.waypoints[i][0] = (int32_t)cursor_u32(cursor);
            monster.waypoints[i][1] = (int32_t)cursor_u32(cursor);
        }
    }
    keep_if_whole(cursor, zone->monsters, &monster);
}

static void parse_izax(Cursor *cursor, Zone *zone)
{
    const uint64_t start = cursor_offset(cursor);
    cursor_block(cursor, "IZAX");
    zone->izax_unknown = cursor_u16(cursor);
    const uint64_t list_start = cursor_offset(cursor);
    for (size_t left = parse_object_count(cursor); left > 0 && cursor->problem == NULL; left--)
        parse_monster(cursor, zone);
    zone->monster_list = span_since(cursor, list_start);
    zone->tile_lists[LIST_REQUIRED_ITEMS] = parse_tile_list(cursor);
    if (zone->dialect == DIALECT_DTA)
        zone->tile_lists[LIST_GOAL_ITEMS] = parse_tile_list(cursor);
    zone->izax_block = span_since(cursor, start);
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

/* Ids are unsigned, but share their field with signed numbers and with -1. */
static void interpret(Step *step, const Opcode *meaning)
{
    step->meaning = meaning;
    for (size_t i = 0; i < opcode_argument_count(meaning); i++) {
        const ArgumentKind kind = meaning->arguments[i]->kind;
        if (kind != ARGUMENT_NUMBER && kind != ARGUMENT_VARIABLE && step->arguments[i] != -1)
            step->arguments[i] = (uint16_t)step->arguments[i];
    }
}

static size_t parse_steps(Cursor *cursor, Zone *zone, const Opcode *(*find)(Dialect, uint16_t))
{
    const size_t count = cursor_u16(cursor);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *numbers = cursor_take(cursor, 2 + 2 * STEP_ARGUMENTS);
        const RawText text = cursor_string(cursor);
        if (cursor->problem != NULL)
            break;
        if (zone->steps == NULL)
            continue;
        Step step = {little_u16(numbers), .text = text};
        for (size_t a = 0; a < STEP_ARGUMENTS; a++)
            step.arguments[a] = (int16_t)little_u16(numbers + 2 + 2 * a);
        interpret(&step, find(zone->dialect, step.opcode));
        g_array_append_val(zone->steps, step);
    }
    return count;
}

static void parse_actions(Cursor *cursor, Zone *zone)
{
    const size_t count = cursor_u16(cursor);
    cursor_expect(cursor, count > 0);
    for (size_t left = count; left > 0 && cursor->problem == NULL; left--) {
        Action action = {.first_step = zone->steps != NULL ? zone->steps->len : 0};
        const uint64_t start = cursor_offset(cursor);
        cursor_block(cursor, "IACT");
        action.condition_count = parse_steps(cursor, zone, opcode_condition);
        action.instruction_count = parse_steps(cursor, zone, opcode_instruction);
        action.block = span_since(cursor, start);
        keep_if_whole(cursor, zone->actions, &action);
    }
}

static void parse_action_names(Cursor *cursor, Zone *zone)
{
    for (uint16_t index = 0, lowest = 0; cursor_next_id(cursor, &index); lowest = index + 1) {
        if (index + 1 == lowest)
            cursor_fail(cursor, "the names of its actions repeat an id");
        cursor_expect(cursor, index >= lowest && index <= lowest + UINT8_MAX);
        RawText name = cursor_name(cursor, SHORT_NAME_SIZE);
        if (zone->actions != NULL && index < zone->actions->len)
            g_array_index(zone->actions, Action, index).name = name;
    }
}

/* In the order of a DTA's record, each with the section that holds it in a DAW. */
static const struct {
    Tag tag;
    ZoneParts part;
    void (*parse)(Cursor *cursor, Zone *zone);
} PARTS[] = {
    {TAG_HTSP, ZONE_OBJECTS, parse_hotspots},
    {TAG_ZAUX, ZONE_OBJECTS | ZONE_TILE_LISTS, parse_izax},
    {TAG_ZAX2, ZONE_TILE_LISTS, parse_izx2},
    {TAG_ZAX3, ZONE_TILE_LISTS, parse_izx3},
    {TAG_ZAX4, ZONE_TILE_LISTS, parse_izx4},
    {TAG_ACTN, ZONE_ACTIONS, parse_actions},
    {TAG_ANAM, ZONE_ACTION_NAMES, parse_action_names},
};

#define TOO_LARGE "its objects and actions are past the limit on bytes"

void zone_skip_part(Cursor *cursor, Dialect dialect, Tag tag)
{
    const size_t start = cursor->position;
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        if (PARTS[i].tag == tag)
            PARTS[i].parse(cursor, &(Zone){.dialect = dialect});
    if (cursor->position - start > LIMIT_ZONE_BYTES)
        cursor_fail(cursor, TOO_LARGE);
}

static bool load_daw_parts(const Game *game, int id, ZoneParts wanted, Zone *zone,
                           RetroarcError *error)
{
    Reader reader = reader_of(game, error);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        const Tag tag = PARTS[i].tag;
        Cursor part;
        if ((PARTS[i].part & wanted) != 0 && game_record(&reader, tag, id, &part))
            PARTS[i].parse(&part, zone);
        zone->damaged |= tag != TAG_ANAM && table_state(&game->tables[tag], id) == RECORD_LOST;
    }
    return !reader.failed;
}

static Cursor parse_dta_parts(Zone *zone, uint64_t origin, ZoneParts wanted)
{
    Cursor cursor = cursor_over(zone->bytes->bytes, zone->bytes->size, origin);
    for (size_t i = 0; PARTS[i].tag != TAG_ANAM; i++)
        PARTS[i].parse(&cursor, (PARTS[i].part & wanted) != 0 ? zone : &(Zone){0});
    if (cursor_left(&cursor) > 0)
        cursor_fail(&cursor, "there is data after its last action");
    return cursor;
}

/* Whether the parts that are wanted end before the first hole. */
static bool spares_parts(const Holes *holes, const Blob *bytes, uint64_t origin, ZoneParts wanted)
{
    Cursor cursor = cursor_over(bytes->bytes, bytes->size, origin);
    for (size_t i = 0; PARTS[i].tag != TAG_ACTN; i++)
        PARTS[i].parse(&cursor, &(Zone){0});
    return (wanted & ZONE_ACTIONS) == 0 && cursor.problem == NULL &&
           !holes_touch(holes, (Span){origin, cursor.position});
}

static bool load_dta_parts(const Game *game, const ZoneRecord *record, ZoneParts wanted, Zone *zone,
                           Problems *problems, RetroarcError *error)
{
    const uint64_t origin = span_end(zone_grid_span(record));
    const Span span = {origin, record->end - origin};
    if (span.size > LIMIT_ZONE_BYTES) {
        problems_add(problems, "ZONE", origin, "zone %u: " TOO_LARGE, record->id);
        zone->damaged = true;
        return true;
    }
    g_auto(Holes) holes = {0};
    zone->bytes = blob_new(span.size, error);
    if (zone->bytes == NULL)
        return false;
    holes_read(&holes, game->source, span, zone->bytes->bytes);
    if (holes.spans != NULL &&
        (problems != NULL || !spares_parts(&holes, zone->bytes, origin, wanted)))
        return FAIL_WITH(error, &holes.error);

    const Cursor cursor = parse_dta_parts(zone, origin, wanted);
    if (cursor.minor_problem != NULL)
        problems_add(problems, "ZONE", cursor.minor_problem_offset, "zone %u: %s", record->id,
                     cursor.minor_problem);
    zone->damaged = cursor.problem != NULL && holes.spans == NULL;
    if (zone->damaged && !record->damaged)
        problems_add(problems, "ZONE", cursor_offset(&cursor), "zone %u: %s", record->id,
                     cursor.problem);
    return true;
}

Zone *zone_load(const Game *game, const ZoneRecord *record, ZoneParts wanted, Problems *problems,
                RetroarcError *error)
{
    g_autoptr(Zone) zone = zone_new(game->dialect);
    const bool loaded = record->state == RECORD_UNREADABLE ? FAIL_WITH(error, &game->holes.error)
                        : game->dialect == DIALECT_DAW
                            ? load_daw_parts(game, record->id, wanted, zone, error)
                            : load_dta_parts(game, record, wanted, zone, problems, error);
    return loaded ? g_steal_pointer(&zone) : NULL;
}

Blob *zone_load_grid(const Game *game, const ZoneRecord *record, RetroarcError *error)
{
    Reader reader = reader_of(game, error);
    if (!reader_require(&reader, record->state == RECORD_PRESENT && game_tiles_are_readable(game)))
        return NULL;
    return source_load(game->source, zone_grid_span(record), error);
}

static void inspect_grid(const Game *game, const ZoneRecord *record, const Blob *grid,
                         Problems *problems)
{
    size_t out_of_range = 0;
    size_t first = 0;
    for (size_t at = 0; at < grid->size; at += 2) {
        uint16_t tile = little_u16(grid->bytes + at);
        if (tile != NO_ID && tile >= game->tile_count && out_of_range++ == 0)
            first = at;
    }
    if (out_of_range > 0)
        problems_add(problems, "ZONE", record->grid_offset + first,
                     "zone %u: tile id %u is out of range (there are %zu tiles); "
                     "such cells, %zu in all, are drawn empty",
                     record->id, little_u16(grid->bytes + first), game->tile_count, out_of_range);
}

void zone_inspect(const Game *game, const ZoneRecord *record, Problems *problems)
{
    RetroarcError error;
    g_autoptr(Blob) grid = zone_load_grid(game, record, &error);
    if (grid != NULL)
        inspect_grid(game, record, grid, problems);
    g_autoptr(Zone) zone =
        grid != NULL ? zone_load(game, record, ZONE_OBJECTS | ZONE_TILE_LISTS, problems, &error)
                     : NULL;
    if (zone == NULL)
        problems_add_failure(problems, &error);
}

char *zone_file_name(const Game *game, unsigned zone, const char *extension)
{
    const int width = text_number_width(MAX(game->zones->len, 1) - 1, 3);
    return g_strdup_printf("%0*u%s", width, zone, extension);
}

const char *tile_list_name(TileList list)
{
    static const char *const NAMES[LIST_COUNT] = {"required_items", "goal_items", "provided_items",
                                                  "npcs"};
    return NAMES[list];
}
