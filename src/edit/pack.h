/* What the parts of `pack` and `diff` share. */
#ifndef EDIT_PACK_H
#define EDIT_PACK_H

#include "edit/job.h"
#include "edit/record.h"

/* A file of the folder of edits. */
typedef struct {
    char *path;
    const Source *source;
    Access access;
    bool is_unchanged;
    bool is_exact;
    const char *inner_path; /* the end of `path`, below its archive's folder */
    /* Its place. One that the record knows is opened only if it has changed. */
    Container *folder;
    size_t index;
} Candidate;

/* An array of Candidate, which frees their paths. */
GArray *candidates_new(void);

typedef struct {
    EditJob job; /* for what belongs to no archive; it counts all refusals */
    Retroarc *tree;
    const RetroarcRecord *record;
    GPtrArray *additions; /* of Addition */
} Pack;

typedef struct {
    const RetroarcNode *folder; /* a collection's */
    char *path;                 /* below that */
    const Source *source;
    Access access;
} Addition;

/* Marks those that are only the tree's files below `folder`, however they were saved. */
void candidates_compare(GPtrArray *candidates, RetroarcNode *folder);
/* The archive, whose edits are in `folder`, with those `candidates` that are changed. */
const Source *pack_archive(Pack *pack, Archive *archive, const char *folder, GPtrArray *candidates,
                           RetroarcError *error);

/* These tell the user. */
void pack_replace_file(Pack *pack, const Source *old, const Candidate *candidate);
/* Takes `path`. */
void pack_add_file(Pack *pack, const RetroarcNode *folder, char *path, const Candidate *candidate);
/* Gives the result for a source that is a folder or package to the options' `put`. */
bool pack_put_folder(const Pack *pack, RetroarcError *error);

/* Keeps a reference to `bytes` for as long as the tree lasts. */
const Source *pack_keep(Retroarc *tree, Blob *bytes, const char *name);
/* A result as an archive beside the original. */
Archive *pack_open_result(const Archive *original, const Source *result, RetroarcError *error);
/* Fails if the archive is damaged, or cannot be read. */
bool pack_check_intact(Archive *archive, RetroarcError *error);

#endif
