/* Finds a table's records again after damage or a hole. */
#include "games/adventure/model/salvage/salvage.h"

enum {
    CONVINCING_RUN = 4, /* records in a row, after which a guess at their start is believed */
    LONGEST_PADDING = 24,
};

/* What follows a guess at the start of a record. */
typedef struct {
    size_t records;
    size_t end;
    bool reaches_end;
} Run;

static Run follow_guess(TableScan *scan, size_t start)
{
    Run run = {.end = start};
    /* Records without ids can only be numbered back from the end. */
    for (size_t lowest = scan->next_id;
         !table_has_ids(scan->table) || run.records < CONVINCING_RUN;) {
        run.reaches_end = scan_is_at_end(scan, run.end);
        if (run.reaches_end)
            break;
        const Attempt attempt = scan_try_record(scan, run.end, lowest, true);
        const bool skips_ids =
            scan->table->layout->kind == LIST_OF_ALL_IDS && run.records > 0 && attempt.id != lowest;
        scan->effort_left -= (int64_t)(attempt.cursor.position - run.end) + 1;
        if (attempt.cursor.problem != nullptr || attempt.id < lowest || skips_ids)
            break;
        lowest = attempt.id + 1;
        run.records++;
        run.end = attempt.cursor.position;
    }
    return run;
}

/* A guess is no good out of step with records of one size, or where zeros may have cut an id. */
static bool may_start_record(const TableScan *scan, size_t start)
{
    const Blob *body = scan->table->body;
    if (table_has_ids(scan->table) && start >= LONGEST_PADDING &&
        table_zeros_from(body, start - LONGEST_PADDING, LONGEST_PADDING + 1) > LONGEST_PADDING)
        return false;
    if (!scan->table->layout->same_size)
        return true;
    const size_t id_size = table_has_ids(scan->table) ? ID_SIZE : 0;
    Cursor sample = cursor_over(body->bytes, body->size, 0);
    scan->table->layout->transfer(&(Codec){scan->dialect, .in = &sample}, &(AnyRecord){});
    /* In step with the record before, or with the end of the list if the start is lost. */
    const size_t distance =
        scan->next_id > 0 ? start - scan->position : body->size - id_size - start;
    return sample.problem == nullptr && distance % (id_size + sample.position) == 0;
}

/* Finds where whole records go on after `scan->position`, and the first one's id. */
static bool find_records(TableScan *scan, size_t *start, size_t *id)
{
    for (*start = scan->position + 1; *start < scan->table->body->size && scan->effort_left > 0;
         ++*start) {
        if (!may_start_record(scan, *start))
            continue;
        const Run run = follow_guess(scan, *start);
        if (table_has_ids(scan->table) && run.records > 0 &&
            (run.reaches_end || run.records == CONVINCING_RUN)) {
            *id = scan_id_at(scan, *start);
            return true;
        }
        if (!table_has_ids(scan->table) && run.reaches_end && scan->expected != NO_ID &&
            scan->next_id + run.records <= scan->expected) {
            *id = scan->expected - run.records;
            return true;
        }
        if (!run.reaches_end && run.records >= CONVINCING_RUN)
            *start = run.end; /* real records, but with more damage after them */
    }
    return false;
}

/* Whether the zeros at `scan->position` began inside the record before it, which still parsed. */
static bool zeros_cut_latest_record(const TableScan *scan)
{
    const Blob *body = scan->table->body;
    size_t cut = 0;
    while (cut < scan->latest_size && body->bytes[scan->position - cut - 1] == 0)
        cut++;
    /* A few zeros prove nothing unless a sector starts among them; in a padded name, with them. */
    const size_t into_sector = (scan->table->origin + scan->position) % SECTOR_SIZE;
    const bool starts_sector =
        into_sector > 0 &&
        (scan->table->layout->same_size ? into_sector == cut : into_sector <= cut);
    return table_zeros_from(body, scan->position, BLANK_SIZE) == BLANK_SIZE && cut > 0 &&
           (starts_sector || cut > LONGEST_PADDING) &&
           !scan_is_in_hole(scan, scan->position, scan->position + BLANK_SIZE);
}

bool salvage_skip_to_record(TableScan *scan, const char *cause)
{
    Table *table = scan->table;
    size_t start = 0;
    size_t id = 0;
    const bool found = find_records(scan, &start, &id);
    const size_t end = found ? start : table->body->size;
    const bool unreadable = scan_is_in_hole(scan, scan->position, end);
    const bool ended = table_has_ids(scan->table) && scan->position + ID_SIZE < end &&
                       scan_id_at(scan, scan->position) == NO_ID && !found;
    if (!unreadable)
        problems_add(scan->problems, tag_name(scan->table->layout->tag),
                     table->origin + scan->position, "%s %zu%s: %s; %zu bytes are skipped",
                     family_noun(scan->table->layout->family), scan->next_id,
                     scan->table->layout->kind == LIST_OF_SOME_IDS ? " or later" : "", cause,
                     end - scan->position);
    if (zeros_cut_latest_record(scan))
        table_slot(table, scan->next_id - 1)->state = RECORD_LOST;

    const RecordState state = ended ? RECORD_ABSENT : unreadable ? RECORD_UNREADABLE : RECORD_LOST;
    if (!found && scan->expected == NO_ID)
        table->rest = state;
    else
        for (size_t gap = scan->next_id; gap < (found ? id : scan->expected); gap++)
            if (table_state(table, (int)gap) != RECORD_PRESENT)
                table_slot(table, gap)->state = state;
    scan->position = end;
    scan->next_id = id;
    scan->latest_size = 0;
    scan->has_skipped = true;
    return found;
}

/* In a list of all ids, one that its neighbours contradict is itself what is damaged. */
static void check_id(const TableScan *scan, Attempt *attempt)
{
    Cursor *cursor = &attempt->cursor;
    if (scan->table->layout->kind == LIST_OF_ALL_IDS && attempt->id != scan->next_id) {
        const size_t following = scan_id_at(scan, cursor->position);
        cursor_note_problem(cursor, "the record that ends here has an id that is out of sequence");
        if (following == scan->next_id + 1 || following == NO_ID)
            attempt->id = scan->next_id;
    }
    if (cursor->problem != nullptr || table_state(scan->table, (int)attempt->id) != RECORD_PRESENT)
        return;
    cursor_fail(cursor, "the record repeats an id");
    /* Of two neighbours with one id, either may be the wrong one, so neither is believed. */
    for (size_t id = attempt->id + 1; attempt->id + 1 == scan->next_id && id-- > 0;) {
        if (id < attempt->id && table_state(scan->table, (int)id) == RECORD_PRESENT)
            break;
        table_slot(scan->table, id)->state = RECORD_LOST;
    }
}

bool salvage_next_record(TableScan *scan, Attempt *attempt)
{
    const TableLayout *layout = scan->table->layout;
    const Cursor *cursor = &attempt->cursor;
    for (check_id(scan, attempt); cursor->problem != nullptr; check_id(scan, attempt)) {
        if (!salvage_skip_to_record(scan, cursor->problem) || scan_is_at_end(scan, scan->position))
            return false;
        *attempt = scan_try_record(scan, scan->position, scan->next_id, false);
    }
    if (cursor->minor_problem != nullptr)
        problems_add(scan->problems, tag_name(layout->tag), cursor->minor_problem_offset,
                     "%s %zu: %s", family_noun(layout->family), attempt->id, cursor->minor_problem);
    return true;
}

void salvage_report_blank_names(const TableScan *scan)
{
    const Table *table = scan->table;
    for (size_t at = -table->origin % SECTOR_SIZE; at < table->body->size; at += SECTOR_SIZE) {
        if (table_zeros_from(table->body, at, SECTOR_SIZE) == SECTOR_SIZE &&
            !scan_is_in_hole(scan, at, at + SECTOR_SIZE)) {
            problems_add(scan->problems, tag_name(scan->table->layout->tag), table->origin + at,
                         "zeros stand in place of names");
            return;
        }
    }
}
