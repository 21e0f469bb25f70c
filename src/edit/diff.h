/* One comparison of two archives, as a game sees it. */
#ifndef EDIT_DIFF_H
#define EDIT_DIFF_H

#include "edit/job.h"

struct DiffJob {
    Archive *old;
    Archive *new;
    GPtrArray *differences; /* their words */
    GArray *files;          /* the edits, as Candidate; nullptr if none are wanted */
    json_t *slips;          /* the faults of the new one, for a game that checks for any */
};

void diff_say(DiffJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds a file to the edits, and takes `bytes`. */
void diff_add(DiffJob *job, const char *path, Blob *bytes);
/* Adds the new archive's file `from` as `to`, if edits are wanted. */
bool diff_copy(DiffJob *job, const char *from, const char *to, RetroarcError *error);

/* For an archive that is a list of named entries. */
bool diff_entries(DiffJob *job, RetroarcError *error);

#endif
