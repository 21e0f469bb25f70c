#include "games/adventure/model/table.h"

#include "base/limits.h"

size_t table_length(const Table *table)
{
    return table->slots != nullptr ? table->slots->len : 0;
}

RecordState table_state(const Table *table, int id)
{
    if (id < 0 || id >= NO_ID)
        return RECORD_ABSENT;
    return (size_t)id < table_length(table) ? g_array_index(table->slots, Slot, id).state
                                            : table->rest;
}

Cursor table_record(const Table *table, int id)
{
    if (table_state(table, id) != RECORD_PRESENT)
        return cursor_over("", 0, 0);
    const Slot *slot = &g_array_index(table->slots, Slot, id);
    return cursor_over(table->body->bytes + slot->start, slot->size, table->origin + slot->start);
}

Slot *table_slot(Table *table, size_t id)
{
    if (id >= table->slots->len)
        g_array_set_size(table->slots, (guint)id + 1);
    return &g_array_index(table->slots, Slot, id);
}

bool scan_is_in_hole(const TableScan *scan, size_t start, size_t end)
{
    return holes_touch(scan->holes, (Span){scan->table->origin + start, end - start});
}

size_t scan_id_at(const TableScan *scan, size_t position)
{
    const Blob *body = scan->table->body;
    return position + ID_SIZE <= body->size ? little_u16(body->bytes + position) : NO_ID;
}

bool scan_is_at_end(const TableScan *scan, size_t position)
{
    const size_t size = scan->table->body->size;
    return table_has_ids(scan->table)
               ? position + ID_SIZE == size && scan_id_at(scan, position) == NO_ID
               : position == size;
}

size_t table_zeros_from(const Blob *body, size_t position, size_t most)
{
    size_t count = 0;
    while (count < most && position + count < body->size && body->bytes[position + count] == 0)
        count++;
    return count;
}

/* Zeros parse as records of most shapes. Only a list of bare names can really hold them. */
static bool is_blank(const TableScan *scan, size_t start, size_t end)
{
    const size_t size = MAX(end - start, BLANK_SIZE);
    return start > 0 && (table_has_ids(scan->table) || !scan->table->layout->same_size) &&
           table_zeros_from(scan->table->body, start, size) == size;
}

/* A block is believed if its size agrees with its grid, or if the next block follows that grid. */
static void check_daw_zone(Cursor *cursor, const ZoneHeader *header)
{
    const bool is_tagged = memcmp(header->tag, "IZON", TAG_SIZE) == 0;
    const bool leads_on = cursor_left(cursor) == 0 ||
                          (cursor_left(cursor) >= TAG_SIZE &&
                           memcmp(cursor->bytes + cursor->position, "IZON", TAG_SIZE) == 0);
    if (!is_tagged)
        cursor_note_problem(cursor, "its IZON tag is damaged");
    if (header->size.stored != header->size.length && !(leads_on && is_tagged))
        cursor_fail(cursor, "its grid does not fill its block");
}

Attempt scan_try_record(const TableScan *scan, size_t start, size_t id, bool guessing)
{
    const Table *table = scan->table;
    Cursor cursor = cursor_over(table->body->bytes, table->body->size, table->origin);
    cursor.position = start;
    cursor.guessing = guessing;
    if (table_has_ids(scan->table))
        id = cursor_u16(&cursor);
    if (id >= NO_ID)
        cursor_fail(&cursor, "there is data after the last record");
    AnyRecord record = {};
    table->layout->transfer(&(Codec){scan->dialect, .in = &cursor}, &record);
    /* A zone can be placed without its grid. */
    const bool is_zone = table->layout->tag == TAG_ZONE;
    if (is_zone)
        check_daw_zone(&cursor, &record.zone.header);
    else if (table->layout->family == FAMILY_ZONE && cursor.position - start > LIMIT_ZONE_BYTES)
        cursor_fail(&cursor, ZONE_TOO_LARGE);
    if (scan_is_in_hole(scan, start, is_zone ? start + DAW_ZONE_HEADER_SIZE : cursor.position))
        cursor_fail(&cursor, "the record cannot be read");
    else if (is_blank(scan, start, cursor.position))
        cursor_fail(&cursor, "zeros stand in place of the record");
    else if (table_has_ids(scan->table) && id >= scan->expected)
        cursor_fail(&cursor, "the record is for no character or zone of the file");
    return (Attempt){id, cursor};
}

void table_clear(Table *table)
{
    g_clear_pointer(&table->body, blob_unref);
    g_clear_pointer(&table->slots, g_array_unref);
}
