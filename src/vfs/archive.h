/* One game file, and what every game's tree has: raw/, manifest.json and index.html. */
#ifndef VFS_ARCHIVE_H
#define VFS_ARCHIVE_H

#include "io/container.h"
#include "io/entry.h"
#include "vfs/files.h"
#include "vfs/format.h"
#include "vfs/tree.h"

#define MANIFEST_FILE "manifest.json"

typedef struct GameFolder GameFolder;

struct Archive {
    const Format *format;
    Retroarc *tree;
    const Source *source;
    GameFolder *neighbours; /* the folder that holds it */
    Origin top;
    Origin inside;
    RetroarcNode *top_folder; /* nullptr until the tree shows it */

    pthread_mutex_t load_lock; /* held while the notes on its neighbours are added to `problems` */
    atomic_bool loaded;
    pthread_mutex_t index_lock; /* held while the index is read; what follows is then constant */
    bool has_index;
    const RetroarcError *index_failure; /* if not nullptr, a read error hides some of the index */
    Entries *entries;
    GPtrArray *raw_names;
    Problems *problems;
    /* The format's `read_index` sets these. */
    const char *kind; /* for the manifest, such as "abc" */
    const char *title;
    bool renaming_is_damage; /* an intact one has only safe names, all different */
    void *state;
};

/* An archive that another may borrow from, and who may read it. */
typedef struct {
    Archive *archive;
    Access access;
} Lender;

/* Reads just its first bytes. The error's code is EMEDIUMTYPE if the member is no game's file. */
Archive *archive_open(Retroarc *tree, Member *member, GameFolder *neighbours, RetroarcError *error);
RetroarcNode *archive_new_folder(Archive *archive);

/* nullptr unless `node` is an archive's top folder. */
Archive *archive_of(const RetroarcNode *node);

/* From `read_index`: all of the archive is made from `lender` too, and is as private as it is. */
void archive_rely_on(Archive *archive, Lender lender);

/* Once. It looks at no other file of its format, so such archives may do this to one another. */
bool archive_read_index(Archive *archive, RetroarcError *error);
/* Reads the index, and notes what the archive lacks beside it. */
bool archive_load(Archive *archive, RetroarcError *error);
/*
 * Gives the colours of the entry that the user calls `wanted`, or of a lone file if that is
 * nullptr, and returns its name. The error's code is ENOENT if there is no such thing.
 */
const char *archive_find_palette(Archive *archive, const char *wanted, Palette *palette,
                                 RetroarcError *error);

/* Every problem of a loaded archive. */
Problems *archive_inspect(const Archive *archive);

#endif
