/* Writes files below a folder: whole or not at all, and never through a symbolic link. */
#ifndef APP_CLI_DESTINATION_H
#define APP_CLI_DESTINATION_H

#include "base/digest.h"
#include "base/error.h"

typedef struct {
    const char *path;
    int descriptor;
    bool replace;
    Retroarc *tree;
} Destination;

/* Makes the folder and its parents if they are missing. */
bool destination_open(Destination *destination, RetroarcError *error);

/* Makes the folders that lead to `path` in the tree, and opens the last; -1 after a failure. */
int destination_open_folder(const Destination *destination, const char *path, RetroarcError *error);

/*
 * Writes `file` as `path`, whose folder is open as `folder`. The error's code is EEXIST if the name
 * is taken. `digester` may be nullptr.
 */
bool destination_write(const Destination *destination, int folder, const char *path,
                       RetroarcNode *file, Digester *digester, RetroarcError *error);

/*
 * Writes one file at `path`, in a folder that exists, and waits until it is on the disk. It is as
 * private as `origin` says.
 */
bool destination_write_bytes(const char *path, RetroarcSlice bytes, const struct stat *origin,
                             bool replace, RetroarcError *error);

#endif
