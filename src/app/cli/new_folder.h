/* A folder that appears whole or not at all. It is made under another name, and renamed. */
#ifndef APP_CLI_NEW_FOLDER_H
#define APP_CLI_NEW_FOLDER_H

#include "base/error.h"

typedef struct {
    const char *path;
    bool replace;
    char *temporary; /* nullptr until something is put into it */
} NewFolder;

/* `path` is below the folder, or "" for the folder itself. Missing folders on the way are made. */
bool new_folder_put(NewFolder *folder, const char *path, RetroarcNode *node, RetroarcError *error);

/*
 * Gives it its name if `is_whole`, and otherwise removes it and fails. It replaces an old folder
 * only if it has a file in the place of each of that one's, so that nothing else is ever deleted.
 */
bool new_folder_finish(NewFolder *folder, bool is_whole, RetroarcError *error);

#endif
