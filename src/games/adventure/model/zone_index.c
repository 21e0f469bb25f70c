#include "games/adventure/model/zone_index.h"

#include "games/adventure/model/salvage/salvage.h"

static ZoneRecord read_header(Cursor *cursor, Dialect dialect)
{
    ZoneRecord zone = {};
    transfer_zone_header(&(Codec){dialect, .in = cursor}, &zone.header);
    zone.grid_offset = cursor_offset(cursor);
    return zone;
}

ZoneRecord zone_index_peek(Scanner *scanner, uint64_t offset)
{
    uint8_t bytes[DTA_ZONE_HEADER_SIZE];
    scanner_peek(scanner, offset, bytes, sizeof bytes);
    Cursor cursor = cursor_over(bytes, sizeof bytes, offset);
    ZoneRecord zone = read_header(&cursor, DIALECT_DTA);
    zone.end = offset + zone.header.record_size.start + zone.header.record_size.stored;
    return zone;
}

void zone_index_put(Game *game, ZoneRecord zone, unsigned id, RecordState state)
{
    zone.id = (uint16_t)id;
    zone.state = state;
    if (id >= game->zones->len)
        g_array_set_size(game->zones, id + 1);
    g_array_index(game->zones, ZoneRecord, id) = zone;
}

static void add_zone(Game *game, ZoneRecord zone, unsigned id, Problems *problems)
{
    const Span grid = zone_grid_span(&zone);
    if (zone_is_drawable(&zone.header) && span_end(grid) <= zone.end)
        zone_index_put(game, zone, id, RECORD_PRESENT);
    else
        problems_add(problems, "ZONE", grid.offset, "zone %u: a grid of %ux%u %s", id,
                     zone.header.width, zone.header.height,
                     span_end(grid) > zone.end ? "does not fit in its record"
                     : grid.size == 0          ? "has no cells"
                                               : "is past the limit on pixels");
}

/* Each zone but the last must lead to another, so the last is always left to salvage to confirm. */
static void read_zones(ZoneScan *scan)
{
    ZoneRecord zone = zone_index_peek(scan->scanner, scan->offset);
    while (scan->id < NO_ID) {
        ZoneRecord next = zone_index_peek(scan->scanner, zone.end);
        const Span header = {scan->offset, DTA_ZONE_HEADER_SIZE};
        if (!zone_is_tagged(&zone) || !zone_is_tagged(&next) ||
            holes_touch(scan->scanner->holes, header)) {
            if (!salvage_next_zone(scan, &zone))
                return;
            next = zone_index_peek(scan->scanner, zone.end);
        }
        add_zone(scan->game, zone, scan->id++, scan->scanner->problems);
        scan->offset = zone.end;
        zone = next;
    }
}

Span zone_index_dta(Scanner *scanner, Game *game, uint64_t body_offset, bool has_count)
{
    uint8_t count[ID_SIZE];
    scanner_peek(scanner, body_offset, count, sizeof count);
    has_count &= !holes_touch(scanner->holes, (Span){body_offset, sizeof count});
    ZoneScan scan = {scanner, game, body_offset + sizeof count,
                     .count = has_count ? little_u16(count) : NO_ID};
    read_zones(&scan);
    if (has_count && !scan.is_cut && scan.id != scan.count)
        problems_add(scanner->problems, "ZONE", body_offset,
                     "its count is %u, but it holds %u zones", scan.count, scan.id);
    return (Span){body_offset, scan.offset - body_offset};
}

void zone_index_daw(Game *game, Problems *problems)
{
    const Table *table = &game->tables[TAG_ZONE];
    game->zones_unreadable = table->rest == RECORD_UNREADABLE;
    g_array_set_size(game->zones, (guint)table_length(table));
    for (unsigned id = 0; id < table_length(table); id++) {
        Cursor block = table_record(table, (int)id);
        ZoneRecord zone = read_header(&block, DIALECT_DAW);
        zone.end = block.origin + block.size;
        if (block.size > 0)
            add_zone(game, zone, id, problems);
        else
            zone_index_put(game, (ZoneRecord){}, id, table_state(table, (int)id));
    }
}
