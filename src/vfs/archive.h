/* One recognised file, and what every format's tree has: raw/, manifest.json and index.html. */
#ifndef VFS_ARCHIVE_H
#define VFS_ARCHIVE_H

#include "io/entry.h"
#include "vfs/folder.h"

#include <pthread.h>

#define SUPPORTED_FORMATS                                                                          \
    "Zombie Wars SB0, SPR and HSI Raw files, Yoda Stories DTA files and Indiana Jones DAW files"

typedef struct Archive Archive;

/* A format's place in the tree. A new format needs one of these and a line in archive.c. */
typedef struct {
    bool (*identify)(const Source *source, const uint8_t *head, size_t size);
    /* Reads the index into the archive's entries and problems; sets format, title and state. */
    bool (*load)(Archive *archive, RetroarcError *error);
    /* Adds the format's own folders to the top folder. */
    void (*fill)(Archive *archive, FolderBuilder *builder);
    void (*free_state)(void *state);
    /* These may be NULL. */
    void (*inspect)(const Archive *archive, Problems *problems); /* what `load` did not read */
    bool (*release)(const Archive *archive, const char **name, RetroarcError *error);
    const char *raw_extension;
    bool renaming_is_damage; /* a name that has to change is damage */
} Layout;

struct Archive {
    const Layout *layout;
    Origin inside;
    Origin top;
    RetroarcNode *top_folder;

    pthread_mutex_t lock; /* held while loading; what follows is then constant */
    bool loaded;
    const char *format;
    const char *title;
    Entries *entries;
    GPtrArray *raw_names;
    Problems *problems;
    void *state;
};

/* Takes `source`, and recognises it. The error's code is EMEDIUMTYPE if it is not ours. */
Archive *archive_probe(Retroarc *tree, Source *source, RouteAccess access, RetroarcError *error);
void archive_free(void *pointer);

/* Reads the index, once. */
bool archive_load(Archive *archive, RetroarcError *error);

/* Every problem of a loaded archive. */
Problems *archive_inspect(const Archive *archive);

FolderRecipe archive_top_folder(Archive *archive);

#endif
