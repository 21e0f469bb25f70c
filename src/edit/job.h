/* One run of `retroarc pack`, as a game's packer sees it. */
#ifndef EDIT_JOB_H
#define EDIT_JOB_H

#include "base/blob.h"
#include "formats/picture.h"
#include "formats/png/png_reader.h"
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
/* Notes that the edit makes `thing` `value`. Refuses it if another edit disagrees. */
bool job_claim(EditJob *job, const Edit *edit, const char *thing, const void *value, size_t size);

/* The tree's own file at `path`, in any letter case, or NULL. */
RetroarcNode *job_find(Retroarc *tree, const char *path);
Blob *job_read(RetroarcNode *file, RetroarcError *error);
/* A file of the folder of edits, changed or not; NULL if it cannot be had. */
Blob *job_load_edit(const EditJob *job, const char *path);

typedef struct {
    bool may_resize;
    bool nearest; /* rather than refuse a colour that is not in the palette */
    /* By index: the lowest wins among equal colours, and only a 0 serves as the nearest. */
    uint8_t reluctance[PALETTE_SIZE];
} Repainting;

/*
 * Unpadded rows of indices, or of RGB if `original` has those. A pixel whose colour has not changed
 * keeps its index. An error gives only the cause.
 */
Blob *repaint(const Picture *original, const Bitmap *edited, const Repainting *rules,
              bool *is_changed, RetroarcError *error);

typedef struct {
    Blob *pixels; /* NULL if they are as they were, or are refused */
    uint32_t width;
    uint32_t height;
} Repainted;

/* The edit of a picture as the game's pixels, with `thing` claimed for them. Free them. */
Repainted job_repaint(EditJob *job, const Edit *edit, const char *thing, Repainting rules);

/* Compares them as the kind of file that `path` names. */
bool files_mean_the_same(const char *path, const Blob *copy, const Blob *original);

#endif
