#ifndef VFS_TREE_H
#define VFS_TREE_H

#include "export/sprite.h"
#include "vfs/cache.h"

#include <pthread.h>

struct Retroarc {
    bool compress;
    char *encoding;
    Colors chosen_colors; /* `palette` is NULL unless the user named one */
    Palette chosen_palette;
    char *chosen_origin;
    Access chosen_access; /* of the file that it is from */

    bool shared; /* other users see the tree */
    OwnMount mount;
    dev_t device; /* of `folder` */

    int folder; /* a descriptor for the folder that holds the archives */
    GPtrArray *archives;
    struct GameFolder *game_folder; /* NULL for a single archive */

    pthread_mutex_t nodes_lock;
    GPtrArray *nodes; /* by inode number, less RETROARC_ROOT_INODE */
    Cache *cache;
    _Atomic uint64_t pictures_decoded;
};

#endif
