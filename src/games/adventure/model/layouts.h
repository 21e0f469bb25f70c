/* How each record lies in the file, for reading and for writing. */
#ifndef GAMES_ADVENTURE_MODEL_LAYOUTS_H
#define GAMES_ADVENTURE_MODEL_LAYOUTS_H

#include "games/adventure/model/records.h"

/* Which struct a section's records are parts of. */
typedef enum {
    FAMILY_SOUND,
    FAMILY_TILE,
    FAMILY_ZONE,
    FAMILY_PUZZLE,
    FAMILY_CHARACTER,
    FAMILY_COUNT,
} Family;

typedef enum {
    LIST_OF_SOME_IDS, /* each record after its id, then NO_ID */
    LIST_OF_ALL_IDS,  /* the same, with ids that run 0, 1, 2 and so on */
    LIST_COUNTED,     /* a count, then records without ids */
    LIST_BARE,        /* records without ids */
} ListKind;

/* Of a section that is a list of records. */
typedef struct {
    Tag tag;
    ListKind kind;
    Family family;
    Transfer *transfer; /* of one record, without its id */
    bool same_size;     /* all records have one size */
} TableLayout;

/* A table comes after the one that it adds to. The last element has no `transfer`. */
extern const TableLayout TABLE_LAYOUTS[];

/* nullptr if the dialect has no such table. */
const TableLayout *table_layout(Dialect dialect, Tag tag);
const char *family_noun(Family family);

void transfer_zone_header(Codec *codec, ZoneHeader *header);
/* What a DTA's zone has between its grid and its actions. */
void transfer_zone_objects(Codec *codec, Zone *zone);
void transfer_actions(Codec *codec, void *zone);
/* Gives each action its name. */
void zone_name_actions(Zone *zone);

#endif
