/* One run of `retroarc pack`, as a game's packer sees it. */
#ifndef EDIT_JOB_H
#define EDIT_JOB_H

#include "edit/repaint.h"
#include "vfs/archive.h"

/* A file of the folder of edits whose bytes are not those of the tree's. */
typedef struct {
    const char *path;
    const Blob *bytes;
    RetroarcNode *node; /* the tree's file of that path, or NULL */
    Meaning meaning;    /* that file's */
} Edit;

typedef struct {
    Archive *archive;
    const RetroarcPackOptions *options;
    Container *edits;
    GTree *claims;
    size_t refusals;
    void *state; /* the packer's */
} EditJob;

/* Reads a game's file into a model, changes that by each edit, and writes it out. */
typedef struct Packer {
    /* Returns the job's state. */
    void *(*read)(EditJob *job, RetroarcError *error);
    /* False for a file that the game cannot take. */
    bool (*take)(EditJob *job, const Edit *edit);
    Blob *(*write)(EditJob *job, RetroarcError *error);
    void (*free_state)(void *state);
    /* If not NULL, looks over the finished file. */
    void (*review)(EditJob *job, const Source *result);
} Packer;

/* These tell the user. `path` is an edit's. */
void job_refuse(EditJob *job, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);
void job_say(EditJob *job, RetroarcPackOutcome outcome, const char *path, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

GTree *job_claims_new(void);
/* Notes that the edit changes `thing` to `value`. Refuses it if another makes that something else.
 */
bool job_claim(EditJob *job, const Edit *edit, const char *thing, const void *value, size_t size);

/* The tree's own file at `path`, in any letter case, or NULL. */
RetroarcNode *job_find(Retroarc *tree, const char *path);
Blob *job_read(RetroarcNode *file, RetroarcError *error);
/* A file of the folder of edits, changed or not; NULL if it cannot be had. */
Blob *job_load_edit(const EditJob *job, const char *path);

typedef struct {
    Blob *pixels; /* NULL if they are as they were, or are refused */
    uint32_t width;
    uint32_t height;
} Repainted;

/* The edit of a picture as the game's pixels, with `thing` claimed for them. Free them. */
Repainted job_repaint(EditJob *job, const Edit *edit, const char *thing, Repainting rules);

#endif
