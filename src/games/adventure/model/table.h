/* A section that is a list of records: where each one is. */
#ifndef GAMES_ADVENTURE_MODEL_TABLE_H
#define GAMES_ADVENTURE_MODEL_TABLE_H

#include "games/adventure/model/layouts.h"
#include "games/adventure/model/scanner.h"

typedef enum {
    RECORD_ABSENT, /* the file never had it */
    RECORD_PRESENT,
    RECORD_LOST,       /* to damage */
    RECORD_UNREADABLE, /* it may be in a hole */
} RecordState;

typedef struct {
    bool found;
    bool start_lost; /* with its header, so that the records begin somewhere inside `body` */
    bool explained;  /* what is wrong with it has been reported already */
    bool unreadable; /* a hole hid its header */
    Span body;
} Section;

typedef struct {
    uint32_t start; /* in the body */
    uint32_t size;
    RecordState state;
} Slot;

typedef struct {
    const TableLayout *layout;
    Blob *body;
    uint64_t origin;  /* where the body is in the file */
    GArray *slots;    /* by id */
    RecordState rest; /* of every id from table_length on */
} Table;

void table_clear(Table *table);

/* One more than the highest id that is known of. */
size_t table_length(const Table *table);

/* Ids come straight from the file, so any number will do. */
RecordState table_state(const Table *table, int id);

/* A cursor over the record, without its id; over nothing unless the record is present. */
Cursor table_record(const Table *table, int id);
Slot *table_slot(Table *table, size_t id);

static inline bool table_has_ids(const Table *table)
{
    return table->layout->kind == LIST_OF_SOME_IDS || table->layout->kind == LIST_OF_ALL_IDS;
}

#define ZONE_TOO_LARGE "its objects and actions are past the limit on bytes"

/* What follows is for reading a table: see table_index.h. */

enum { ID_SIZE = 2, BLANK_SIZE = 8 /* no real record but the first starts with this many zeros */ };

typedef struct {
    Table *table;
    Dialect dialect;
    const Holes *holes;
    Problems *problems;
    size_t expected; /* how many ids there are, or NO_ID */
    size_t position;
    size_t next_id;
    size_t latest_size; /* of the record that ends at `position`, or 0 */
    bool has_skipped;
    int64_t effort_left; /* for salvage */
} TableScan;

/* One try at reading a record. */
typedef struct {
    size_t id;
    Cursor cursor;
} Attempt;

/* `id` is for a record that does not give its own. See Cursor for `guessing`. */
Attempt scan_try_record(const TableScan *scan, size_t start, size_t id, bool guessing);
bool scan_is_at_end(const TableScan *scan, size_t position);
bool scan_is_in_hole(const TableScan *scan, size_t start, size_t end);
size_t scan_id_at(const TableScan *scan, size_t position);
size_t table_zeros_from(const Blob *body, size_t position, size_t most);

#endif
