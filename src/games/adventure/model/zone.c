#include "games/adventure/model/zone.h"

#include "base/limits.h"
#include "base/text.h"

void zone_free(Zone *zone)
{
    if (zone != nullptr)
        g_ptr_array_unref(zone->arena);
}

static bool load_daw_parts(const Game *game, int id, ZoneParts wanted, Zone *zone,
                           RetroarcError *error)
{
    static const struct {
        Tag tag;
        ZoneParts part;
    } PARTS[] = {
        {TAG_HTSP, ZONE_OBJECTS},      {TAG_ZAUX, ZONE_OBJECTS | ZONE_TILE_LISTS},
        {TAG_ZAX2, ZONE_TILE_LISTS},   {TAG_ZAX3, ZONE_TILE_LISTS},
        {TAG_ZAX4, ZONE_TILE_LISTS},   {TAG_ACTN, ZONE_ACTIONS},
        {TAG_ANAM, ZONE_ACTION_NAMES},
    };
    Reader reader = reader_of(game, error);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        const Tag tag = PARTS[i].tag;
        if ((PARTS[i].part & wanted) != 0)
            game_read_part(&reader, tag, id, zone, zone->arena);
        zone->damaged |= tag != TAG_ANAM && table_state(&game->tables[tag], id) == RECORD_LOST;
    }
    zone_name_actions(zone);
    return !reader.failed;
}

static bool load_dta_parts(const Game *game, const ZoneRecord *record, ZoneParts wanted, Zone *zone,
                           Problems *problems, RetroarcError *error)
{
    const uint64_t origin = span_end(zone_grid_span(record));
    const Span span = {origin, record->end - origin};
    if (span.size > LIMIT_ZONE_BYTES) {
        problems_add(problems, "ZONE", origin, "zone %u: " ZONE_TOO_LARGE, record->id);
        zone->damaged = true;
        return true;
    }
    g_auto(Holes) holes = {};
    uint8_t *bytes = arena_keep(zone->arena, g_malloc(span.size + 1));
    holes_read(&holes, game->source, span, bytes);
    Cursor cursor = cursor_over(bytes, span.size, origin);
    Codec codec = {DIALECT_DTA, &cursor, .arena = zone->arena};
    transfer_zone_objects(&codec, zone);
    const bool is_spared = (wanted & ZONE_ACTIONS) == 0 && cursor.problem == nullptr &&
                           !holes_touch(&holes, (Span){origin, cursor.position});
    if (holes.spans != nullptr && (problems != nullptr || !is_spared))
        return FAIL_WITH(error, &holes.error);
    if ((wanted & ZONE_ACTIONS) == 0)
        codec.arena = nullptr;
    transfer_actions(&codec, zone);
    if (cursor_left(&cursor) > 0)
        cursor_fail(&cursor, "there is data after its last action");
    if (cursor.minor_problem != nullptr)
        problems_add(problems, "ZONE", cursor.minor_problem_offset, "zone %u: %s", record->id,
                     cursor.minor_problem);
    zone->damaged = cursor.problem != nullptr && holes.spans == nullptr;
    if (zone->damaged && !record->damaged)
        problems_add(problems, "ZONE", cursor_offset(&cursor), "zone %u: %s", record->id,
                     cursor.problem);
    return true;
}

Zone *zone_load(const Game *game, const ZoneRecord *record, ZoneParts wanted, Problems *problems,
                RetroarcError *error)
{
    if (!reader_require(&(Reader){game, error, false}, record->state != RECORD_UNREADABLE))
        return nullptr;
    Arena *arena = arena_new();
    g_autoptr(Zone) zone = arena_alloc(arena, 1, sizeof *zone);
    *zone = (Zone){.header = record->header, .arena = arena};
    const bool loaded = game->dialect == DIALECT_DAW
                            ? load_daw_parts(game, record->id, wanted, zone, error)
                            : load_dta_parts(game, record, wanted, zone, problems, error);
    if (record->saved != nullptr) {
        zone->hotspots = record->saved->hotspots;
        zone->monsters = record->saved->monsters;
    }
    return loaded ? g_steal_pointer(&zone) : nullptr;
}

Blob *zone_load_grid(const Game *game, const ZoneRecord *record, RetroarcError *error)
{
    Reader reader = reader_of(game, error);
    if (!reader_require(&reader, record->state == RECORD_PRESENT && game_tiles_are_readable(game)))
        return nullptr;
    const RawText saved = record->saved != nullptr ? record->saved->grid : (RawText){};
    if (saved.size == 0)
        return source_load(game->source, zone_grid_span(record), error);
    return blob_from_text(g_string_new_len((const char *)saved.bytes, (gssize)saved.size));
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
    if (grid != nullptr)
        inspect_grid(game, record, grid, problems);
    g_autoptr(Zone) zone =
        grid != nullptr ? zone_load(game, record, ZONE_OBJECTS | ZONE_TILE_LISTS, problems, &error)
                        : nullptr;
    if (zone == nullptr)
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
