/* The hidden file in a folder of edits: docs/packing.md. */
#ifndef EDIT_RECORD_H
#define EDIT_RECORD_H

#include "formats/json.h"
#include "vfs/archive.h"

struct RetroarcRecord {
    json_t *json;
    char *prefix;      /* of the folder's paths in it, if it lies in a folder further up */
    GHashTable *noted; /* archives */
};

/* Its parts. Each is an object whose keys are paths. */
#define RECORD_SOURCES "sources" /* each archive's digest */
#define RECORD_COPIES "copies"   /* the digest of each file that `extract` wrote */
#define RECORD_PARTS "parts"     /* the digests of a table's members, or of a sheet's frames */
#define RECORD_EXACT "exact"     /* the digest of each file that `diff` wrote */
#define RECORD_SLIPS "slips"     /* what was wrong already in the archive that `diff` described */

RetroarcRecord *record_new(void);
/* That of the folder, or of one above it which has it as an archive. Without one, it is empty. */
RetroarcRecord *record_find(const char *folder, RetroarcError *error);
void record_free(RetroarcRecord *record);

/* nullptr if there is none. */
const json_t *record_get(const RetroarcRecord *record, const char *part, const char *path);
/* Consumes `value`. */
void record_set(RetroarcRecord *record, const char *part, const char *path, json_t *value);
void record_set_digest(RetroarcRecord *record, const char *part, const char *path,
                       const Source *file);
bool record_has_digest(const RetroarcRecord *record, const char *part, const char *path,
                       const Digest *digest);

/* Takes out of an edited table's records the members that are still as they were written. */
void record_drop_unchanged_members(const json_t *digests, json_t *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RetroarcRecord, record_free)

#endif
