/* Who may read a part of the tree. */
#ifndef TREE_ACCESS_H
#define TREE_ACCESS_H

#include <sys/stat.h>

typedef struct {
    uid_t owner;
    gid_t group;
    mode_t mask; /* the permission bits that may be granted */
    struct timespec modified;
} Access;

/* Those who may read the open file or folder. */
Access access_of(int descriptor, const struct stat *status);

/*
 * Narrows `access` for a tree's top folder, when `path` lies in a private folder that does not also
 * guard `shared_path`, where the tree is shown. With `shared_path` NULL nobody else sees it.
 */
Access access_behind_folders(Access access, const char *path, const char *shared_path);

#endif
