#include "games/adventure/model/zone_index.h"

#include "base/limits.h"

#include <inttypes.h>

/* A DTA wraps the IZON block, which is all that a DAW has, in a planet, a size and an index. */
enum { WRAPPER_SIZE = 8, DTA_HEADER_SIZE = 28, COUNT_SIZE = 2 };

typedef struct {
    ZoneRecord zone;
    bool tagged;
    uint64_t declared_end;
} Header;

static Header parse_izon(const uint8_t *izon, uint64_t grid_offset)
{
    return (Header){.tagged = memcmp(izon, "IZON", TAG_SIZE) == 0,
                    .zone = {.width = little_u16(izon + 8),
                             .height = little_u16(izon + 10),
                             .type = little_u32(izon + 12),
                             .grid_offset = grid_offset}};
}

static Header peek_dta_header(Scanner *scanner, uint64_t offset)
{
    uint8_t bytes[DTA_HEADER_SIZE];
    scanner_peek(scanner, offset, bytes, sizeof bytes);
    Header header = parse_izon(bytes + WRAPPER_SIZE, offset + sizeof bytes);
    header.zone.planet = little_u16(bytes);
    header.declared_end = offset + 6 + little_u32(bytes + 2);
    header.zone.id = little_u16(bytes + 6);
    header.zone.shared_counter = little_u16(bytes + 24);
    return header;
}

static uint16_t peek_count(Scanner *scanner, uint64_t offset)
{
    uint8_t bytes[COUNT_SIZE];
    scanner_peek(scanner, offset, bytes, sizeof bytes);
    return little_u16(bytes);
}

static bool has_drawable_size(const ZoneRecord *zone)
{
    uint64_t cells = (uint64_t)zone->width * zone->height;
    return cells > 0 && cells * TILE_PIXELS <= LIMIT_PIXELS;
}

static void put_zone(Game *game, ZoneRecord zone, unsigned id, RecordState state)
{
    zone.id = (uint16_t)id;
    zone.state = state;
    if (id >= game->zones->len)
        g_array_set_size(game->zones, id + 1);
    g_array_index(game->zones, ZoneRecord, id) = zone;
}

static void add_zone(Game *game, ZoneRecord zone, unsigned id, uint64_t end, Problems *problems)
{
    const Span grid = zone_grid_span(&zone);
    zone.end = end;
    if (has_drawable_size(&zone) && span_end(grid) <= end)
        put_zone(game, zone, id, RECORD_PRESENT);
    else
        problems_add(problems, "ZONE", grid.offset, "zone %u: a grid of %ux%u %s", id, zone.width,
                     zone.height,
                     span_end(grid) > end ? "does not fit in its record"
                     : grid.size == 0     ? "has no cells"
                                          : "is past the limit on pixels");
}

static bool is_in_hole(const Scanner *scanner, uint64_t header_offset)
{
    return holes_touch(scanner->holes, (Span){header_offset, DTA_HEADER_SIZE});
}

static bool is_dta_zone(const Header *header, unsigned id)
{
    return header->tagged || (header->zone.id == id && has_drawable_size(&header->zone) &&
                              span_end(zone_grid_span(&header->zone)) <= header->declared_end);
}

/* Dialogue can say HORIZON, but no text passes for a zone's size. */
static bool is_zone_or_section(Scanner *scanner, const uint8_t *tag, uint64_t offset)
{
    if (memcmp(tag, "IZON", TAG_SIZE) != 0)
        return scanner_is_sure_section(scanner, tag, offset);
    /* A header that a run of zeros has cut into has lost its size, and perhaps its id. */
    Header header = peek_dta_header(scanner, offset - WRAPPER_SIZE);
    return has_drawable_size(&header.zone) && !is_in_hole(scanner, offset - WRAPPER_SIZE) &&
           header.declared_end > header.zone.grid_offset;
}

/* Where the first zone or section after `offset` starts, or the size of the file. */
static uint64_t search_dta_record(Scanner *scanner, uint64_t offset)
{
    uint64_t found = scanner_search(scanner, offset + 1, is_zone_or_section);
    if (scanner_has_tag(scanner, found, "IZON") && found <= offset + WRAPPER_SIZE)
        found = scanner_search(scanner, offset + WRAPPER_SIZE + 1, is_zone_or_section);
    return scanner_has_tag(scanner, found, "IZON") ? found - WRAPPER_SIZE : found;
}

/* How far a DTA's zones have been read. `count` is NO_ID if it is not known. */
typedef struct {
    uint64_t offset;
    unsigned id;
    unsigned count;
    /* Each header is wanted twice: to confirm the zone before it, then for itself. */
    uint64_t latest_offset;
    Header latest;
} Progress;

static Header header_at(Scanner *scanner, Progress *at, uint64_t offset)
{
    if (at->latest_offset != offset)
        at->latest = peek_dta_header(scanner, offset);
    at->latest_offset = offset;
    return at->latest;
}

/* Where the zone ends: as declared, unless that leads nowhere and the next record is elsewhere. */
static uint64_t find_dta_zone_end(Scanner *scanner, Header *header, Progress *at)
{
    const uint64_t offset = at->offset;
    const unsigned id = at->id;
    const unsigned count = at->count;
    const uint64_t declared = header->declared_end;
    Header next = header_at(scanner, at, declared);
    if (is_dta_zone(&next, id + 1) || is_in_hole(scanner, declared) ||
        ((id + 1 >= count || count == NO_ID) && scanner_at_section(scanner, declared)))
        return declared;

    uint64_t found = search_dta_record(scanner, offset);
    next = peek_dta_header(scanner, found);
    bool is_successor = next.tagged ? next.zone.id == id + 1
                                    : id + 1 == count && scanner_has_tag(scanner, found, "PUZ2");
    if (found == declared || found == scanner->source->size || (found > declared && !is_successor))
        return declared;
    problems_add(scanner->problems, "ZONE", offset,
                 "zone %u: its size says it ends at offset %" PRIu64 ", not at %" PRIu64, id,
                 declared, found);
    header->zone.damaged = true;
    return found;
}

/* Moves past the damage or the hole where a zone should start. False if the zones end here. */
static bool skip_lost_zones(Scanner *scanner, Game *game, Progress *at)
{
    const uint64_t end = search_dta_record(scanner, at->offset);
    const Header next = peek_dta_header(scanner, end);
    const bool unreadable = is_in_hole(scanner, at->offset);
    if (!next.tagged && (at->id >= at->count || at->count == NO_ID)) {
        game->zones_unreadable = unreadable && at->count == NO_ID;
        return false;
    }
    const unsigned next_id = next.tagged ? MAX(next.zone.id, at->id) : at->count;
    if (!unreadable)
        problems_add(scanner->problems, "ZONE", at->offset,
                     "zone %u does not start here; %" PRIu64 " bytes and %u zones are lost", at->id,
                     end - at->offset, next_id - at->id);
    for (; at->id < next_id; at->id++)
        put_zone(game, (ZoneRecord){0}, at->id, unreadable ? RECORD_UNREADABLE : RECORD_LOST);
    /* The next section's header may have been lost too; then it is not part of this one. */
    if (next.tagged || scanner_has_tag(scanner, end, "PUZ2"))
        at->offset = end;
    return next.tagged;
}

Span zone_index_dta(Scanner *scanner, Game *game, uint64_t body_offset, bool has_count)
{
    const uint64_t size = scanner->source->size;
    const unsigned count = peek_count(scanner, body_offset);
    has_count &= !holes_touch(scanner->holes, (Span){body_offset, COUNT_SIZE});
    Progress at = {body_offset + COUNT_SIZE, .count = has_count ? count : NO_ID};
    while (at.id < NO_ID) {
        Header header = header_at(scanner, &at, at.offset);
        uint64_t end = at.offset + DTA_HEADER_SIZE;
        if (is_dta_zone(&header, at.id) && end <= size && !is_in_hole(scanner, at.offset)) {
            end = find_dta_zone_end(scanner, &header, &at);
        } else if (scanner_at_section(scanner, at.offset) || (end > size && at.id >= at.count)) {
            break;
        } else if (end <= size) {
            if (!skip_lost_zones(scanner, game, &at))
                break;
            continue;
        }
        if (end > size) {
            problems_add(scanner->problems, "ZONE", at.offset,
                         "cut short: the file ends at offset %" PRIu64 ", in zone %u of %u", size,
                         at.id, count);
            return (Span){body_offset, end - body_offset};
        }
        if (!header.tagged)
            problems_add(scanner->problems, "ZONE", header.zone.grid_offset,
                         "zone %u: its IZON tag is damaged", at.id);
        add_zone(game, header.zone, at.id++, end, scanner->problems);
        at.offset = end;
    }
    if (has_count && at.id != count)
        problems_add(scanner->problems, "ZONE", body_offset,
                     "its count is %u, but it holds %u zones", count, at.id);
    return (Span){body_offset, at.offset - body_offset};
}

/* A block is believed if its size agrees with its grid, or if the next block follows that grid. */
void zone_skip_daw_block(Cursor *cursor, G_GNUC_UNUSED Dialect dialect, G_GNUC_UNUSED Tag tag)
{
    const size_t start = cursor->position;
    const uint8_t *bytes = cursor_take(cursor, DAW_ZONE_HEADER_SIZE);
    if (bytes == NULL)
        return;
    const Header header = parse_izon(bytes, 0);
    if (!header.tagged)
        cursor_note_problem(cursor, "its IZON tag is damaged");
    cursor_take(cursor, zone_grid_span(&header.zone).size);
    const bool fills_block = little_u32(bytes + TAG_SIZE) == cursor->position - start;
    const bool leads_on = cursor_left(cursor) == 0 ||
                          (cursor_left(cursor) >= TAG_SIZE &&
                           memcmp(cursor->bytes + cursor->position, "IZON", TAG_SIZE) == 0);
    if (!fills_block && !(leads_on && header.tagged))
        cursor_fail(cursor, "its grid does not fill its block");
}

void zone_index_daw(Game *game, Problems *problems)
{
    const Table *table = &game->tables[TAG_ZONE];
    game->zones_unreadable = table->rest == RECORD_UNREADABLE;
    g_array_set_size(game->zones, (guint)table_length(table));
    for (unsigned id = 0; id < table_length(table); id++) {
        const Cursor block = table_record(table, (int)id);
        if (block.size > 0)
            add_zone(game, parse_izon(block.bytes, block.origin + DAW_ZONE_HEADER_SIZE).zone, id,
                     block.origin + block.size, problems);
        else
            put_zone(game, (ZoneRecord){0}, id, table_state(table, (int)id));
    }
}
