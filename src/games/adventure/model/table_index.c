/* Finds the records of a section that is a list. */
#include "games/adventure/model/index.h"

#include "games/adventure/model/salvage/salvage.h"

#include <stdlib.h>

static bool is_as_expected(const TableScan *scan, const Attempt *attempt)
{
    return attempt->cursor.problem == nullptr && attempt->cursor.minor_problem == nullptr &&
           table_state(scan->table, (int)attempt->id) != RECORD_PRESENT &&
           (scan->table->layout->kind != LIST_OF_ALL_IDS || attempt->id == scan->next_id);
}

static void read_records(TableScan *scan)
{
    while (!scan_is_at_end(scan, scan->position)) {
        Attempt record = scan_try_record(scan, scan->position, scan->next_id, false);
        if (!is_as_expected(scan, &record) && !salvage_next_record(scan, &record))
            return;
        const size_t start = scan->position + (table_has_ids(scan->table) ? ID_SIZE : 0);
        const size_t end = record.cursor.position;
        *table_slot(scan->table, record.id) =
            (Slot){(uint32_t)start, (uint32_t)(end - start), RECORD_PRESENT};
        scan->latest_size = end - scan->position;
        scan->position = end;
        scan->next_id = record.id + 1;
    }
}

/* Returns NO_ID if it is not known. */
static size_t read_count(TableScan *scan)
{
    const Blob *body = scan->table->body;
    size_t count = scan_id_at(scan, 0);
    scan->position = MIN(ID_SIZE, body->size);
    if (scan->table->layout->tag == TAG_SNDS && body->size >= ID_SIZE)
        count = (size_t)abs((int16_t)count); /* it is stored negated */
    if (scan_is_in_hole(scan, 0, scan->position))
        count = scan->expected;
    if (scan->expected == NO_ID && (count > 0 || body->size == ID_SIZE))
        scan->expected = count;
    return count;
}

static void read_body(TableScan *scan, Section section)
{
    const TableLayout *layout = scan->table->layout;
    const size_t count =
        layout->kind == LIST_COUNTED && !section.start_lost ? read_count(scan) : scan->expected;
    if (!section.start_lost || salvage_skip_to_record(scan, "its start is lost"))
        read_records(scan);
    if (!scan->has_skipped && !table_has_ids(scan->table) && count != NO_ID &&
        count != scan->next_id)
        problems_add(scan->problems, tag_name(layout->tag), section.body.offset,
                     "its count is %zu, but it holds %zu %ss", count, scan->next_id,
                     family_noun(layout->family));
    if (layout->tag == TAG_PNAM)
        salvage_report_blank_names(scan);
}

bool table_read(Table *table, Section section, Dialect dialect, size_t expected, Scanner *scanner,
                RetroarcError *error)
{
    table->origin = section.body.offset;
    if (section.body.size > LIMIT_PARSED_SECTION_BYTES)
        problems_add(scanner->problems, tag_name(table->layout->tag), section.body.offset,
                     "the section is past the limit of %d bytes", LIMIT_PARSED_SECTION_BYTES);
    if (!section.found || section.body.size > LIMIT_PARSED_SECTION_BYTES) {
        table->rest = section.unreadable                   ? RECORD_UNREADABLE
                      : section.found || section.explained ? RECORD_LOST
                                                           : RECORD_ABSENT;
        return true;
    }
    table->body = blob_new(section.body.size, error);
    if (table->body == nullptr)
        return false;
    table->slots = g_array_new(FALSE, TRUE, sizeof(Slot));
    scanner_peek(scanner, section.body.offset, table->body->bytes, table->body->size);
    TableScan scan = {.table = table,
                      .dialect = dialect,
                      .holes = scanner->holes,
                      .problems = section.explained ? nullptr : scanner->problems,
                      .expected = expected,
                      .effort_left = SALVAGE_EFFORT * (int64_t)(section.body.size + SECTOR_SIZE)};
    read_body(&scan, section);
    return true;
}
