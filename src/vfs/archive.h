/* One game file, and what every game's tree has: raw/, manifest.json and index.html. */
#ifndef VFS_ARCHIVE_H
#define VFS_ARCHIVE_H

#include "io/container.h"
#include "io/entry.h"
#include "vfs/files.h"
#include "vfs/format.h"
#include "vfs/tree.h"

#define MANIFEST_FILE "manifest.json"

struct Archive {
    const Format *format;
    Retroarc *tree;
    const Source *source;
    Container *neighbours; /* the folder that holds it */
    Origin top;
    Origin inside;
    RetroarcNode *top_folder;

    pthread_mutex_t lock; /* held while loading; what follows is then constant */
    atomic_bool loaded;
    Entries *entries;
    GPtrArray *raw_names;
    Problems *problems;
    /* The format's `load` sets these. */
    const char *kind; /* for the manifest, such as "abc" */
    const char *title;
    bool renaming_is_damage; /* its entries' names are all safe and different, unless it is damaged
                              */
    void *state;
};

/* The archive's top folder. Nothing is read until that is used. */
RetroarcNode *archive_new(Retroarc *tree, const Format *format, Member *member,
                          Container *neighbours);

/* NULL unless `node` is an archive's top folder. */
Archive *archive_of(const RetroarcNode *node);

/* Reads the index, once. */
bool archive_load(Archive *archive, RetroarcError *error);

/* Every problem of a loaded archive. */
Problems *archive_inspect(const Archive *archive);

/*
 * Keeps from `folder`, which has just been added, all who lack `access` to a file that it needs.
 */
void archive_guard_folder(const Archive *archive, RetroarcNode *folder, Access access);

#endif
