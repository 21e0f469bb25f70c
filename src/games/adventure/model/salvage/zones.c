/* Finds a DTA's next zone past a damaged header, a wrong size or a hole. */
#include "games/adventure/model/salvage/salvage.h"
#include "games/adventure/model/zone_index.h"

#include <inttypes.h>

enum { TAG_OFFSET = 8 /* in a zone's header */ };

static bool is_in_hole(const Scanner *scanner, uint64_t header_offset)
{
    return holes_touch(scanner->holes, (Span){header_offset, DTA_ZONE_HEADER_SIZE});
}

static bool is_zone(const ZoneRecord *zone, unsigned id)
{
    return zone_is_tagged(zone) || (zone->header.index == id && zone_is_drawable(&zone->header) &&
                                    span_end(zone_grid_span(zone)) <= zone->end);
}

/* Dialogue can say HORIZON, but no text passes for a zone's size. */
static bool is_zone_or_section(Scanner *scanner, const uint8_t *tag, uint64_t offset)
{
    if (memcmp(tag, "IZON", TAG_SIZE) != 0)
        return scanner_is_sure_section(scanner, tag, offset);
    /* A header that a run of zeros has cut into has lost its size, and perhaps its id. */
    const ZoneRecord zone = zone_index_peek(scanner, offset - TAG_OFFSET);
    return zone_is_drawable(&zone.header) && !is_in_hole(scanner, offset - TAG_OFFSET) &&
           zone.end > zone.grid_offset;
}

/* Where the first zone or section after `offset` starts, or the size of the file. */
static uint64_t search_record(Scanner *scanner, uint64_t offset)
{
    uint64_t found = scanner_search(scanner, offset + 1, is_zone_or_section);
    if (scanner_has_tag(scanner, found, "IZON") && found <= offset + TAG_OFFSET)
        found = scanner_search(scanner, offset + TAG_OFFSET + 1, is_zone_or_section);
    return scanner_has_tag(scanner, found, "IZON") ? found - TAG_OFFSET : found;
}

/* A zone ends as it says, unless that leads nowhere and the next record is elsewhere. */
static void correct_end(const ZoneScan *scan, ZoneRecord *zone)
{
    Scanner *scanner = scan->scanner;
    const unsigned next_id = scan->id + 1;
    ZoneRecord next = zone_index_peek(scanner, zone->end);
    const bool may_be_last = next_id >= scan->count || scan->count == NO_ID;
    if (is_zone(&next, next_id) || is_in_hole(scanner, zone->end) ||
        (may_be_last && scanner_at_section(scanner, zone->end)))
        return;
    const uint64_t found = search_record(scanner, scan->offset);
    next = zone_index_peek(scanner, found);
    const bool is_successor =
        zone_is_tagged(&next) ? next.header.index == next_id
                              : next_id == scan->count && scanner_has_tag(scanner, found, "PUZ2");
    if (found == zone->end || found == scanner->source->size ||
        (found > zone->end && !is_successor))
        return;
    problems_add(scanner->problems, "ZONE", scan->offset,
                 "zone %u: its size says it ends at offset %" PRIu64 ", not at %" PRIu64, scan->id,
                 zone->end, found);
    zone->damaged = true;
    zone->end = found;
}

/* Moves past the damage or the hole where a zone should start. False if the zones end here. */
static bool skip_lost_zones(ZoneScan *scan)
{
    Scanner *scanner = scan->scanner;
    const uint64_t end = search_record(scanner, scan->offset);
    const ZoneRecord next = zone_index_peek(scanner, end);
    const bool is_found = zone_is_tagged(&next);
    const bool unreadable = is_in_hole(scanner, scan->offset);
    if (!is_found && (scan->id >= scan->count || scan->count == NO_ID)) {
        scan->game->zones_unreadable = unreadable && scan->count == NO_ID;
        return false;
    }
    const unsigned next_id = is_found ? MAX(next.header.index, scan->id) : scan->count;
    if (!unreadable)
        problems_add(scanner->problems, "ZONE", scan->offset,
                     "zone %u does not start here; %" PRIu64 " bytes and %u zones are lost",
                     scan->id, end - scan->offset, next_id - scan->id);
    for (; scan->id < next_id; scan->id++)
        zone_index_put(scan->game, (ZoneRecord){}, scan->id,
                       unreadable ? RECORD_UNREADABLE : RECORD_LOST);
    /* The next section's header may have been lost too; then it is not part of this one. */
    if (is_found || scanner_has_tag(scanner, end, "PUZ2"))
        scan->offset = end;
    return is_found;
}

static void note_cut(ZoneScan *scan, uint64_t end)
{
    problems_add(scan->scanner->problems, "ZONE", scan->offset,
                 "cut short: the file ends at offset %" PRIu64 ", in zone %u of %u",
                 scan->scanner->source->size, scan->id, scan->count);
    scan->offset = end;
    scan->is_cut = true;
}

bool salvage_next_zone(ZoneScan *scan, ZoneRecord *zone)
{
    Scanner *scanner = scan->scanner;
    const uint64_t size = scanner->source->size;
    for (;;) {
        *zone = zone_index_peek(scanner, scan->offset);
        const bool is_whole = zone->grid_offset <= size;
        if (is_whole && is_zone(zone, scan->id) && !is_in_hole(scanner, scan->offset))
            break;
        if (scanner_at_section(scanner, scan->offset) || (!is_whole && scan->id >= scan->count))
            return false;
        if (!is_whole)
            note_cut(scan, zone->grid_offset);
        if (!is_whole || !skip_lost_zones(scan) || scan->id == NO_ID)
            return false;
    }
    correct_end(scan, zone);
    if (zone->end > size)
        note_cut(scan, zone->end);
    else if (!zone_is_tagged(zone))
        problems_add(scanner->problems, "ZONE", zone->grid_offset,
                     "zone %u: its IZON tag is damaged", scan->id);
    return !scan->is_cut;
}
