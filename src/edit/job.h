/* One run of `retroarc pack`, as a game's packer sees it. */
#ifndef EDIT_JOB_H
#define EDIT_JOB_H

#include "edit/repaint.h"
#include "edit/splices.h"
#include "vfs/archive.h"

/* A file of the folder of edits whose bytes are not those of the tree's. */
typedef struct {
    const char *path;
    const Blob *bytes;
    RetroarcNode *node; /* the tree's file of that path, or NULL */
} Edit;

typedef struct {
    Archive *archive;
    const RetroarcPackOptions *options;
    Container *edits;
    Splices *splices;
    size_t refusals;
    void *state; /* the packer's */
} EditJob;

typedef struct Packer {
    /* False for a file that the game cannot take. */
    bool (*take)(EditJob *job, const Edit *edit);
    /* Adds the splices that make sizes and offsets right, and frees the job's state. */
    void (*finish)(EditJob *job);
    /* If not NULL, looks over the finished file. */
    void (*review)(EditJob *job, const Source *result);
} Packer;

/* These tell the user. `path` is an edit's. */
void job_refuse(EditJob *job, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);
void job_say(EditJob *job, RetroarcPackOutcome outcome, const char *path, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Takes `bytes`. True if they differ from what is there, and no other edit disagrees. */
bool job_splice(EditJob *job, const char *path, Span span, GString *bytes);
void job_set_u32(EditJob *job, uint64_t offset, uint32_t value);

/* The tree's own file at `path`, in any letter case, or NULL. */
RetroarcNode *job_find(Retroarc *tree, const char *path);
Blob *job_read(RetroarcNode *file, RetroarcError *error);
/* A file of the folder of edits, changed or not; NULL if it cannot be had. */
Blob *job_load_edit(const EditJob *job, const char *path);

/*
 * Splices in the edit's pixels if it is a picture that lies in the file, and returns false if it is
 * not. With `size` not NULL the picture may have a new size, which that then gets.
 */
bool job_take_picture(EditJob *job, const Edit *edit, Repainting rules, Rect *size);

#endif
