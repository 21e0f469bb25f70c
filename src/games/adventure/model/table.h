/* A section that is a list of records: where each one is, found past any damage. */
#ifndef GAMES_ADVENTURE_MODEL_TABLE_H
#define GAMES_ADVENTURE_MODEL_TABLE_H

#include "games/adventure/model/records.h"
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

typedef enum {
    LIST_OF_SOME_IDS, /* an id list */
    LIST_OF_ALL_IDS,  /* an id list whose ids run 0, 1, 2 and so on */
    LIST_COUNTED,     /* a count, then records without ids */
    LIST_BARE,        /* records without ids */
} ListKind;

typedef struct {
    Tag tag;
    ListKind kind;
    const char *noun; /* what an id stands for */
    /* Passes over one record, without its id. */
    void (*skip)(Cursor *cursor, Dialect dialect, Tag tag);
    bool same_size;     /* all records have one size */
    size_t header_size; /* if not 0, no more of a record than this is needed to place it */
} TableShape;

typedef struct {
    Blob *body;
    uint64_t origin;  /* where the body is in the file */
    GArray *slots;    /* by id */
    RecordState rest; /* of every id from table_length on */
} Table;

/*
 * `expected` is how many ids there are, if another section tells, or else NO_ID. Fails only for
 * lack of memory.
 */
bool table_read(Table *table, const TableShape *shape, Section section, Dialect dialect,
                size_t expected, Scanner *scanner, RetroarcError *error);
void table_clear(Table *table);

/* One more than the highest id that is known of. */
size_t table_length(const Table *table);

/* Ids come straight from the file, so any number will do. */
RecordState table_state(const Table *table, int id);

/* A cursor over the record, without its id; over nothing unless the record is present. */
Cursor table_record(const Table *table, int id);

#endif
