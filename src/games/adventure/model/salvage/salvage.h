/*
 * Where a section, a zone or a table's record is not as it should be, the parsers ask for the next
 * one here. These functions report the damage, and note what is lost or lies in a hole.
 */
#ifndef GAMES_ADVENTURE_MODEL_SALVAGE_SALVAGE_H
#define GAMES_ADVENTURE_MODEL_SALVAGE_SALVAGE_H

#include "games/adventure/model/game.h"
#include "io/entry.h"

/* Times a section's size, so that no file can make a search hang. */
enum { SALVAGE_EFFORT = 64 };

/* Mends `attempt`, or replaces it with the next record. False if there is none. */
bool salvage_next_record(TableScan *scan, Attempt *attempt);
/* Moves past the damage or the hole at the scan's position. False if no record follows it. */
bool salvage_skip_to_record(TableScan *scan, const char *cause);
/* Blank names are not wrong one by one, but a whole sector of them is. */
void salvage_report_blank_names(const TableScan *scan);

/* How far a DTA's zones have been read. */
typedef struct {
    Scanner *scanner;
    Game *game;
    uint64_t offset;
    unsigned id;
    unsigned count; /* NO_ID if it is not known */
    bool is_cut;    /* `offset` is then past the end of the file */
} ZoneScan;

/* Gives a DTA's next zone, with its true end. False if there is none. */
bool salvage_next_zone(ZoneScan *scan, ZoneRecord *zone);

typedef struct {
    Scanner *scanner;
    Game *game;
    Entries *entries;
    GArray *gaps; /* that salvage has skipped */
    Tag latest;   /* of the known sections */
} SectionScan;

typedef struct {
    uint64_t offset;
    Tag tag;
    char name[TAG_SIZE + 1];
    Span body; /* not for a DTA's ZONE, which has no size */
} FoundSection;

/* Gives the section that follows `last`, with its true tag and size. False if there is none. */
bool salvage_next_section(SectionScan *scan, const Entry *last, FoundSection *section);

/* Bytes at which no section starts. */
typedef struct {
    Span span;
    Tag before;
    Tag after;       /* TAG_UNKNOWN at the end of the file */
    bool unreadable; /* it starts in a hole, rather than with damage */
} Gap;

/* Recovers a section whose header is lost, from the bytes between its neighbours. */
void salvage_gap(Scanner *scanner, Game *game, Entries *entries, Gap gap);

#endif
