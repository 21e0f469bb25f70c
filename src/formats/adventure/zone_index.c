#include "formats/adventure/zone_index.h"

#include "base/bounds.h"
#include "formats/adventure/zone.h"

#include <inttypes.h>

/* A DTA wraps the IZON block, which is all that a DAW has, in a planet, a size and an index. */
enum { WRAPPER_SIZE = 8, DTA_HEADER_SIZE = 28, DAW_HEADER_SIZE = 16, COUNT_SIZE = 2 };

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

static void add_zone(Scanner *scanner, Game *game, Header header, unsigned id, uint64_t end)
{
    ZoneRecord zone = header.zone;
    Span grid = zone_grid_span(&zone);
    if (!has_drawable_size(&zone) || span_end(grid) > end) {
        problems_add(scanner->problems, "ZONE", grid.offset, "zone %u: a grid of %ux%u %s", id,
                     zone.width, zone.height,
                     span_end(grid) > end ? "does not fit in its record"
                     : grid.size == 0     ? "has no cells"
                                          : "is past the limit on pixels");
        return;
    }
    if (!header.tagged)
        problems_add(scanner->problems, "ZONE", grid.offset, "zone %u: its IZON tag is damaged",
                     id);
    zone.present = true;
    zone.id = (uint16_t)id;
    zone.parts[0] = (Span){span_end(grid), end - span_end(grid)};
    if (id >= game->zones->len)
        g_array_set_size(game->zones, id + 1);
    g_array_index(game->zones, ZoneRecord, id) = zone;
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
    Header header = peek_dta_header(scanner, offset - WRAPPER_SIZE);
    return has_drawable_size(&header.zone);
}

/* Where the first zone or section after `offset` starts, or the size of the file. */
static uint64_t search_dta_record(Scanner *scanner, uint64_t offset)
{
    uint64_t found = scanner_search(scanner, offset + 1, is_zone_or_section);
    if (scanner_has_tag(scanner, found, "IZON") && found <= offset + WRAPPER_SIZE)
        found = scanner_search(scanner, offset + WRAPPER_SIZE + 1, is_zone_or_section);
    return scanner_has_tag(scanner, found, "IZON") ? found - WRAPPER_SIZE : found;
}

/* Where zone `id` ends: as declared, unless that leads nowhere and the next record is elsewhere. */
static uint64_t find_dta_zone_end(Scanner *scanner, Header *header, uint64_t offset, unsigned id,
                                  unsigned count)
{
    uint64_t declared = header->declared_end;
    Header next = peek_dta_header(scanner, declared);
    if (is_dta_zone(&next, id + 1) || (id + 1 >= count && scanner_at_section(scanner, declared)))
        return declared;

    uint64_t found = search_dta_record(scanner, offset);
    next = peek_dta_header(scanner, found);
    bool is_successor = next.tagged ? next.zone.id == id + 1 : id + 1 == count;
    if (found == declared || found == scanner->source->size || (found > declared && !is_successor))
        return declared;
    problems_add(scanner->problems, "ZONE", offset,
                 "zone %u: its size says it ends at offset %" PRIu64 ", not at %" PRIu64, id,
                 declared, found);
    header->zone.damaged = true;
    return found;
}

Span zone_index_dta(Scanner *scanner, Game *game, uint64_t body_offset)
{
    const uint64_t size = scanner->source->size;
    const unsigned count = peek_count(scanner, body_offset);
    uint64_t offset = body_offset + COUNT_SIZE;
    unsigned id = 0;
    while (id < NO_ID) {
        Header header = peek_dta_header(scanner, offset);
        uint64_t end = offset + DTA_HEADER_SIZE;
        if (is_dta_zone(&header, id) && end <= size) {
            end = find_dta_zone_end(scanner, &header, offset, id, count);
        } else if (id >= count || scanner_at_section(scanner, offset)) {
            break;
        } else if (end <= size) {
            end = search_dta_record(scanner, offset);
            Header next = peek_dta_header(scanner, end);
            unsigned next_id = next.tagged ? CLAMP(next.zone.id, id, count) : count;
            problems_add(scanner->problems, "ZONE", offset,
                         "zone %u does not start here; %" PRIu64 " bytes and %u zones are lost", id,
                         end - offset, next_id - id);
            offset = end;
            id = next_id;
            continue;
        }
        if (end > size) {
            problems_add(scanner->problems, "ZONE", offset,
                         "cut short: the file ends at offset %" PRIu64 ", in zone %u of %u", size,
                         id, count);
            return (Span){body_offset, end - body_offset};
        }
        add_zone(scanner, game, header, id++, end);
        offset = end;
    }
    if (id != count)
        problems_add(scanner->problems, "ZONE", body_offset,
                     "its count is %u, but it holds %u zones", count, id);
    return (Span){body_offset, offset - body_offset};
}

void zone_index_daw(Scanner *scanner, Game *game, const Entry *section)
{
    const uint64_t section_end = span_end(section->span);
    Problems *problems = entry_problems(section, scanner->problems);
    uint64_t offset = section->span.offset + COUNT_SIZE;
    /* Later sections hold a block for every zone, lost ones too. */
    g_array_set_size(game->zones, peek_count(scanner, section->span.offset));
    for (unsigned id = 0; id < game->zones->len; id++) {
        uint8_t bytes[DAW_HEADER_SIZE];
        scanner_peek(scanner, offset, bytes, sizeof bytes);
        Header header = parse_izon(bytes, offset + sizeof bytes);
        uint64_t declared = offset + little_u32(bytes + TAG_SIZE);
        uint64_t end = span_end(zone_grid_span(&header.zone));
        if (end <= section_end &&
            (end == declared || end == section_end || scanner_has_tag(scanner, end, "IZON"))) {
            add_zone(scanner, game, header, id, end);
            offset = end;
        } else if (declared > offset && scanner_has_tag(scanner, declared, "IZON")) {
            problems_add(problems, "ZONE", offset,
                         "zone %u: a grid of %ux%u does not fill its block", id, header.zone.width,
                         header.zone.height);
            offset = declared;
        } else {
            /* These blocks carry no id, so one found further on could not be numbered. */
            problems_add(problems, "ZONE", offset, "zone %u is unreadable; %u zones are lost", id,
                         game->zones->len - id);
            return;
        }
    }
    if (offset < section_end)
        problems_add(problems, "ZONE", offset, "there is data after the last of its %u zones",
                     game->zones->len);
}
