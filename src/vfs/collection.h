/* A container as a folder of the tree, with each game file opened in place. */
#ifndef VFS_COLLECTION_H
#define VFS_COLLECTION_H

#include "io/container.h"
#include "vfs/game_folder.h"
#include "vfs/tree.h"

typedef struct {
    Origin origin;
    Container *container;
    GameFolder *files;
    RetroarcNode *node;
    Problems *problems; /* members that may hold a game, but could not be opened */
    /* What its page says of other folders is found once, so that the page keeps its size. */
    pthread_mutex_t games_lock;
    json_t *games;
    GString *scripts;
} Collection;

/* The folder of a member that has been opened as one. Nothing is read until that is used. */
RetroarcNode *collection_new(Retroarc *tree, Member *member, GameFolder *outer);

/* nullptr unless `node` is a collection's folder. */
Collection *collection_of(const RetroarcNode *node);

#endif
