/* For a game whose files are archives of named entries. The job's state is then EditedEntries. */
#ifndef EDIT_ENTRIES_H
#define EDIT_ENTRIES_H

#include "edit/job.h"

void *entries_begin_editing(EditJob *job, RetroarcError *error);

/* The entry's bytes, with the edits so far. */
Blob *entries_load(const EditJob *job, size_t index, RetroarcError *error);
/* Takes `bytes`. */
void entries_set(const EditJob *job, size_t index, Blob *bytes);

/* An entry may be edited by one file, or else through any number of its pictures. */
bool entries_claim_whole(EditJob *job, const Edit *edit);
/* The edit of a picture, with its entry claimed. Free its pixels. */
Repainted entries_repaint(EditJob *job, const Edit *edit, Repainting rules);

/* False unless the edit is of raw/. */
bool entries_take_raw(EditJob *job, const Edit *edit, bool may_add);

#endif
