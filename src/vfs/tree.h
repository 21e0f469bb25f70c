/* What a whole tree shares: its settings, its table of nodes and its cache. */
#ifndef VFS_TREE_H
#define VFS_TREE_H

#include "formats/sheets/sprite.h"
#include "io/disk/handle.h"
#include "io/store.h"
#include "vfs/cache.h"

struct Retroarc {
    const struct Format *const *formats; /* ends with nullptr */
    bool compress;
    char *encoding;
    Colors chosen_colors; /* `palette` is nullptr unless the user named one */
    Access chosen_access; /* of the file that they are from */
    GArray *chosen_games; /* Lender: the archives that the game option names; or nullptr */
    Disk disk;
    Store *store;
    Cache *cache;

    pthread_mutex_t lock; /* over the next two */
    GPtrArray *nodes;     /* by inode number, less RETROARC_ROOT_INODE */
    GArray *belongings;

    _Atomic uint64_t archive_bytes;
    _Atomic uint64_t pictures_decoded;
    _Atomic uint64_t files_compared;
};

Retroarc *tree_new(const char *path, const RetroarcOptions *options,
                   const struct Format *const *formats);

/* Returns `thing`, which is freed with the tree, before all that was kept earlier. */
void *tree_keep(Retroarc *tree, void *thing, GDestroyNotify free_thing);

/* An origin that lives as long as the tree. */
Origin *tree_origin(Origin origin);

/* The same for a file that is in no container. */
Member *tree_member(Retroarc *tree, Member member);
/* Gives the nodes their inode numbers, and takes them; or false, if the tree is full. */
bool tree_adopt(Retroarc *tree, RetroarcNode *const *nodes, size_t count);

#endif
