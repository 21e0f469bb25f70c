/* A folder of game files as one tree, with a subfolder for each file that is recognised. */
#ifndef VFS_GAME_FOLDER_H
#define VFS_GAME_FOLDER_H

#include "base/problems.h"
#include "vfs/folder.h"

typedef struct GameFolder {
    char *path;
    Origin origin;
    Problems *problems; /* files that could not be read to see what they are */
    RetroarcNode *root;
} GameFolder;

/* Probes the files of the tree's folder and adds its archives, none of them loaded. */
GameFolder *game_folder_open(Retroarc *tree, const char *path, Access access, RetroarcError *error);
void game_folder_free(GameFolder *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameFolder, game_folder_free)

#endif
