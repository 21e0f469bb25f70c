#include "games/adventure/model/table.h"

#include "base/limits.h"

enum {
    ID_SIZE = 2,
    CONVINCING_RUN = 4, /* records in a row, after which a guess at their start is believed */
    BLANK_SIZE = 8,     /* no real record but the first starts with this many zeros */
    LONGEST_PADDING = 24,
    SEARCH_EFFORT = 64, /* times the section's size, so that no file can make the search hang */
};

typedef struct {
    uint32_t start; /* in the body */
    uint32_t size;
    RecordState state;
} Slot;

typedef struct {
    Table *table;
    const TableShape *shape;
    Dialect dialect;
    const Holes *holes;
    Problems *problems;
    size_t expected;
    size_t position;
    size_t next_id;
    size_t latest_size; /* of the record that ends at `position`, or 0 */
    int64_t effort_left;
} Walk;

/* One try at reading a record. */
typedef struct {
    size_t id;
    Cursor cursor;
} Attempt;

size_t table_length(const Table *table)
{
    return table->slots != NULL ? table->slots->len : 0;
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

static Slot *slot_for(Table *table, size_t id)
{
    if (id >= table->slots->len)
        g_array_set_size(table->slots, (guint)id + 1);
    return &g_array_index(table->slots, Slot, id);
}

static bool has_ids(const Walk *walk)
{
    return walk->shape->kind == LIST_OF_SOME_IDS || walk->shape->kind == LIST_OF_ALL_IDS;
}

static bool is_in_hole(const Walk *walk, size_t start, size_t end)
{
    return holes_touch(walk->holes, (Span){walk->table->origin + start, end - start});
}

static size_t id_at(const Walk *walk, size_t position)
{
    const Blob *body = walk->table->body;
    return position + ID_SIZE <= body->size ? little_u16(body->bytes + position) : NO_ID;
}

static bool is_end(const Walk *walk, size_t position)
{
    const size_t size = walk->table->body->size;
    return has_ids(walk) ? position + ID_SIZE == size && id_at(walk, position) == NO_ID
                         : position == size;
}

static size_t zeros_from(const Blob *body, size_t position, size_t most)
{
    size_t count = 0;
    while (count < most && position + count < body->size && body->bytes[position + count] == 0)
        count++;
    return count;
}

/* Zeros parse as records of most shapes. Only a list of bare names can really hold them. */
static bool is_blank(const Walk *walk, size_t start, size_t end)
{
    const size_t size = MAX(end - start, BLANK_SIZE);
    return start > 0 && (has_ids(walk) || !walk->shape->same_size) &&
           zeros_from(walk->table->body, start, size) == size;
}

static Attempt try_record(const Walk *walk, size_t start, size_t id, bool guessing)
{
    const Table *table = walk->table;
    Cursor cursor = cursor_over(table->body->bytes, table->body->size, table->origin);
    cursor.position = start;
    cursor.guessing = guessing;
    if (has_ids(walk))
        id = cursor_u16(&cursor);
    if (id >= NO_ID)
        cursor_fail(&cursor, "there is data after the last record");
    walk->shape->skip(&cursor, walk->dialect, walk->shape->tag);

    const size_t header_size = walk->shape->header_size;
    if (is_in_hole(walk, start, header_size > 0 ? start + header_size : cursor.position))
        cursor_fail(&cursor, "the record cannot be read");
    else if (is_blank(walk, start, cursor.position))
        cursor_fail(&cursor, "zeros stand in place of the record");
    else if (has_ids(walk) && id >= walk->expected)
        cursor_fail(&cursor, "the record is for no character or zone of the file");
    return (Attempt){id, cursor};
}

/* What follows a guess at the start of a record. */
typedef struct {
    size_t records;
    size_t end;
    bool reaches_end;
} Run;

static Run follow_guess(Walk *walk, size_t start)
{
    Run run = {.end = start};
    /* Records without ids can only be numbered back from the end. */
    for (size_t lowest = walk->next_id; !has_ids(walk) || run.records < CONVINCING_RUN;) {
        run.reaches_end = is_end(walk, run.end);
        if (run.reaches_end)
            break;
        const Attempt attempt = try_record(walk, run.end, lowest, true);
        const bool skips_ids =
            walk->shape->kind == LIST_OF_ALL_IDS && run.records > 0 && attempt.id != lowest;
        walk->effort_left -= (int64_t)(attempt.cursor.position - run.end) + 1;
        if (attempt.cursor.problem != NULL || attempt.id < lowest || skips_ids)
            break;
        lowest = attempt.id + 1;
        run.records++;
        run.end = attempt.cursor.position;
    }
    return run;
}

/* A guess is no good out of step with records of one size, or where zeros may have cut an id. */
static bool may_start_record(const Walk *walk, size_t start)
{
    const Blob *body = walk->table->body;
    if (has_ids(walk) && start >= LONGEST_PADDING &&
        zeros_from(body, start - LONGEST_PADDING, LONGEST_PADDING + 1) > LONGEST_PADDING)
        return false;
    if (!walk->shape->same_size)
        return true;
    const size_t id_size = has_ids(walk) ? ID_SIZE : 0;
    Cursor sample = cursor_over(body->bytes, body->size, 0);
    walk->shape->skip(&sample, walk->dialect, walk->shape->tag);
    /* In step with the record before, or with the end of the list if the start is lost. */
    const size_t distance =
        walk->next_id > 0 ? start - walk->position : body->size - id_size - start;
    return sample.problem == NULL && distance % (id_size + sample.position) == 0;
}

/* Finds where whole records go on after `walk->position`, and the first one's id. */
static bool find_records(Walk *walk, size_t *start, size_t *id)
{
    for (*start = walk->position + 1; *start < walk->table->body->size && walk->effort_left > 0;
         ++*start) {
        if (!may_start_record(walk, *start))
            continue;
        const Run run = follow_guess(walk, *start);
        if (has_ids(walk) && run.records > 0 &&
            (run.reaches_end || run.records == CONVINCING_RUN)) {
            *id = id_at(walk, *start);
            return true;
        }
        if (!has_ids(walk) && run.reaches_end && walk->expected != NO_ID &&
            walk->next_id + run.records <= walk->expected) {
            *id = walk->expected - run.records;
            return true;
        }
        if (!run.reaches_end && run.records >= CONVINCING_RUN)
            *start = run.end; /* real records, but with more damage after them */
    }
    return false;
}

/* Whether the zeros at `walk->position` began inside the record before it, which still parsed. */
static bool zeros_cut_latest_record(const Walk *walk)
{
    const Blob *body = walk->table->body;
    size_t cut = 0;
    while (cut < walk->latest_size && body->bytes[walk->position - cut - 1] == 0)
        cut++;
    /* A few zeros prove nothing unless a sector starts among them; in a padded name, with them. */
    const size_t into_sector = (walk->table->origin + walk->position) % SECTOR_SIZE;
    const bool starts_sector =
        into_sector > 0 && (walk->shape->same_size ? into_sector == cut : into_sector <= cut);
    return zeros_from(body, walk->position, BLANK_SIZE) == BLANK_SIZE && cut > 0 &&
           (starts_sector || cut > LONGEST_PADDING) &&
           !is_in_hole(walk, walk->position, walk->position + BLANK_SIZE);
}

/* Moves past the damage or the hole at `walk->position`. False if no record follows it. */
static bool resume(Walk *walk, const char *cause)
{
    Table *table = walk->table;
    size_t start = 0;
    size_t id = 0;
    const bool found = find_records(walk, &start, &id);
    const size_t end = found ? start : table->body->size;
    const bool unreadable = is_in_hole(walk, walk->position, end);
    const bool ended = has_ids(walk) && walk->position + ID_SIZE < end &&
                       id_at(walk, walk->position) == NO_ID && !found;
    if (!unreadable)
        problems_add(walk->problems, tag_name(walk->shape->tag), table->origin + walk->position,
                     "%s %zu%s: %s; %zu bytes are skipped", walk->shape->noun, walk->next_id,
                     walk->shape->kind == LIST_OF_SOME_IDS ? " or later" : "", cause,
                     end - walk->position);
    if (zeros_cut_latest_record(walk))
        slot_for(table, walk->next_id - 1)->state = RECORD_LOST;

    const RecordState state = ended ? RECORD_ABSENT : unreadable ? RECORD_UNREADABLE : RECORD_LOST;
    if (!found && walk->expected == NO_ID)
        table->rest = state;
    else
        for (size_t gap = walk->next_id; gap < (found ? id : walk->expected); gap++)
            if (table_state(table, (int)gap) != RECORD_PRESENT)
                slot_for(table, gap)->state = state;
    walk->position = end;
    walk->next_id = id;
    walk->latest_size = 0;
    return found;
}

/* In a list of all ids, one that its neighbours contradict is itself what is damaged. */
static void check_id(const Walk *walk, Attempt *attempt)
{
    Cursor *cursor = &attempt->cursor;
    if (walk->shape->kind == LIST_OF_ALL_IDS && attempt->id != walk->next_id) {
        const size_t following = id_at(walk, cursor->position);
        cursor_note_problem(cursor, "the record that ends here has an id that is out of sequence");
        if (following == walk->next_id + 1 || following == NO_ID)
            attempt->id = walk->next_id;
    }
    if (cursor->problem != NULL || table_state(walk->table, (int)attempt->id) != RECORD_PRESENT)
        return;
    cursor_fail(cursor, "the record repeats an id");
    /* Of two neighbours with one id, either may be the wrong one, so neither is believed. */
    for (size_t id = attempt->id + 1; attempt->id + 1 == walk->next_id && id-- > 0;) {
        if (id < attempt->id && table_state(walk->table, (int)id) == RECORD_PRESENT)
            break;
        slot_for(walk->table, id)->state = RECORD_LOST;
    }
}

/* Returns whether every record was where it should be. */
static bool walk_records(Walk *walk)
{
    bool whole = true;
    while (!is_end(walk, walk->position)) {
        Attempt attempt = try_record(walk, walk->position, walk->next_id, false);
        const Cursor *cursor = &attempt.cursor;
        check_id(walk, &attempt);
        if (cursor->problem != NULL) {
            whole = false;
            if (!resume(walk, cursor->problem))
                break;
            continue;
        }
        if (cursor->minor_problem != NULL)
            problems_add(walk->problems, tag_name(walk->shape->tag), cursor->minor_problem_offset,
                         "%s %zu: %s", walk->shape->noun, attempt.id, cursor->minor_problem);
        const size_t start = walk->position + (has_ids(walk) ? ID_SIZE : 0);
        *slot_for(walk->table, attempt.id) =
            (Slot){(uint32_t)start, (uint32_t)(cursor->position - start), RECORD_PRESENT};
        walk->latest_size = cursor->position - walk->position;
        walk->position = cursor->position;
        walk->next_id = attempt.id + 1;
    }
    return whole;
}

/* Blank names are not wrong one by one, but a whole sector of them is. */
static void report_blank_sector(const Walk *walk)
{
    const Table *table = walk->table;
    for (size_t at = -table->origin % SECTOR_SIZE; at < table->body->size; at += SECTOR_SIZE) {
        if (zeros_from(table->body, at, SECTOR_SIZE) == SECTOR_SIZE &&
            !is_in_hole(walk, at, at + SECTOR_SIZE)) {
            problems_add(walk->problems, tag_name(walk->shape->tag), table->origin + at,
                         "zeros stand in place of names");
            return;
        }
    }
}

static void walk_body(Walk *walk, Section section)
{
    const Blob *body = walk->table->body;
    size_t count = walk->expected;
    if (walk->shape->kind == LIST_COUNTED && !section.start_lost) {
        walk->position = MIN(ID_SIZE, body->size);
        count = id_at(walk, 0);
        if (walk->shape->tag == TAG_SNDS && body->size >= ID_SIZE)
            count = (size_t)abs((int16_t)count); /* it is stored negated */
        if (is_in_hole(walk, 0, walk->position))
            count = walk->expected;
        if (walk->expected == NO_ID && (count > 0 || body->size == ID_SIZE))
            walk->expected = count;
    }
    if (section.start_lost && !resume(walk, "its start is lost"))
        return;
    if (walk_records(walk) && !section.start_lost && !has_ids(walk) && count != NO_ID &&
        count != walk->next_id)
        problems_add(walk->problems, tag_name(walk->shape->tag), section.body.offset,
                     "its count is %zu, but it holds %zu %ss", count, walk->next_id,
                     walk->shape->noun);
}

bool table_read(Table *table, const TableShape *shape, Section section, Dialect dialect,
                size_t expected, Scanner *scanner, RetroarcError *error)
{
    *table = (Table){.origin = section.body.offset};
    if (section.body.size > LIMIT_PARSED_SECTION_BYTES)
        problems_add(scanner->problems, tag_name(shape->tag), section.body.offset,
                     "the section is past the limit of %d bytes", LIMIT_PARSED_SECTION_BYTES);
    if (!section.found || section.body.size > LIMIT_PARSED_SECTION_BYTES) {
        table->rest = section.unreadable                   ? RECORD_UNREADABLE
                      : section.found || section.explained ? RECORD_LOST
                                                           : RECORD_ABSENT;
        return true;
    }
    table->body = blob_new(section.body.size, error);
    if (table->body == NULL)
        return false;
    table->slots = g_array_new(FALSE, TRUE, sizeof(Slot));
    scanner_peek(scanner, section.body.offset, table->body->bytes, table->body->size);
    Walk walk = {table,
                 shape,
                 dialect,
                 scanner->holes,
                 section.explained ? NULL : scanner->problems,
                 expected,
                 .effort_left = SEARCH_EFFORT * (int64_t)(section.body.size + SECTOR_SIZE)};
    walk_body(&walk, section);
    if (shape->tag == TAG_PNAM)
        report_blank_sector(&walk);
    return true;
}

void table_clear(Table *table)
{
    g_clear_pointer(&table->body, blob_unref);
    g_clear_pointer(&table->slots, g_array_unref);
}
