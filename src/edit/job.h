/* One run of `retroarc pack`, as a game's packer sees it. */
#ifndef EDIT_JOB_H
#define EDIT_JOB_H

#include "base/blob.h"
#include "formats/json.h"
#include "formats/picture.h"
#include "formats/png/png_reader.h"
#include "vfs/archive.h"

/* A file of the folder of edits whose bytes are not those of the tree's. */
typedef struct {
    const char *path; /* below the archive's folder */
    const Blob *bytes;
    RetroarcNode *node;         /* the tree's file of that path, or nullptr */
    Meaning meaning;            /* that file's */
    bool is_exact;              /* `diff` wrote it, so it leaves nothing to be inferred */
    const json_t *part_digests; /* of a table or sheet as `extract` wrote it, or nullptr */
    /* For a picture: what the game has there; and if it is one frame of a sheet, its pixels. */
    Picture picture;
    const Bitmap *cell;
} Edit;

typedef struct {
    Archive *archive;
    const RetroarcPackOptions *options;
    const char *folder;  /* the archive's, among the edits */
    Container *edits;    /* all of them, or nullptr */
    const json_t *slips; /* faults that the edits are not to be blamed for, or nullptr */
    /* The new Source by the one that it replaces, if the original is a folder or package; else
     * nullptr. */
    GHashTable *replacements;
    GTree *claims;
    size_t refusals;
    bool has_advised_encoding;
    bool is_other_source;    /* the edits were extracted from another file */
    bool is_unrecorded_copy; /* they are a whole tree, but nothing tells what was edited in it */
    void *state;             /* the packer's */
} EditJob;

typedef struct DiffJob DiffJob;

/* Reads a game's file into a model, changes that by each edit, and writes it out. */
typedef struct Packer {
    /* Returns the job's state. */
    void *(*read)(EditJob *job, RetroarcError *error);
    /* False for a file that the game cannot take. */
    bool (*take)(EditJob *job, const Edit *edit);
    Blob *(*write)(EditJob *job, RetroarcError *error);
    void (*free_state)(void *state);
    /* The rest may be nullptr. */
    void (*review)(EditJob *job, const Archive *result); /* looks over the finished file */
    int (*rank)(const char *path);                       /* edits of a lower rank are taken first */
    bool (*diff)(DiffJob *job, RetroarcError *error);    /* without it, entries are compared */
} Packer;

#define OVERWRITE_ADVICE "takes the place of the original's own version, which it was not made from"

/* These tell the user. `path` is an edit's. */
void job_refuse(EditJob *job, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);
void job_say(EditJob *job, RetroarcPackOutcome outcome, const char *path, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

GTree *job_claims_new(void);
/* Notes that the edit makes `thing` `value`. Refuses it if another edit disagrees. */
bool job_claim(EditJob *job, const Edit *edit, const char *thing, const void *value, size_t size);

/* The tree's own file at `path` below `folder`, in any letter case, or nullptr. */
RetroarcNode *job_find(RetroarcNode *folder, const char *path);
/* The same for one name, which may be a folder's. */
RetroarcNode *job_find_child(RetroarcNode *folder, const char *name);
/* Follows *path from the root for as long as it leads through collections, and leaves the rest. */
RetroarcNode *job_descend(Retroarc *tree, const char **path);
/* The part of `path` that job_descend has followed, if it left `rest`. */
char *job_path_before(const char *path, const char *rest);
Blob *job_read(RetroarcNode *file, RetroarcError *error);
/* A file of the folder of edits, changed or not; nullptr if it cannot be had. */
Blob *job_load_edit(const EditJob *job, const char *path);

/* For a file beside the archive that must change with it. Refuses if only the archive is written.
 */
void job_replace_neighbour(EditJob *job, const Source *old, Blob *bytes);

/* The layers that a game's maps have: first those of tiles, then those of objects. */
typedef struct {
    const char *const *names;
    size_t of_tiles;
    size_t count;
} MapLayers;

/* An edited map, whose `layers` are then those that are wanted. An error gives only the cause. */
json_t *job_read_map(const EditJob *job, const Edit *edit, MapLayers wanted, const json_t **layers,
                     RetroarcError *error);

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
    Blob *pixels; /* nullptr if they are as they were, or are refused */
    uint32_t width;
    uint32_t height;
} Repainted;

/* The edit of a picture as the game's pixels, with `thing` claimed for them. Free them. */
Repainted job_repaint(EditJob *job, const Edit *edit, const char *thing, Repainting rules);

/* What a sheet's frames look like, as a text for the record. */
json_t *sheet_digests(const Sprite *sprite);
/* Hands each frame that an edit of a sheet changes to the packer. */
void job_take_sheet(EditJob *job, const Edit *edit);

/* Compares them as the kind of file that `path` names. */
bool files_mean_the_same(const char *path, const Blob *copy, const Blob *original);

#endif
