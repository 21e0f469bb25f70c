#include "tree/access.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>
#include <sys/xattr.h>

Access access_of(int descriptor, const struct stat *status)
{
    const mode_t needed = S_ISDIR(status->st_mode) ? S_IROTH | S_IXOTH : S_IROTH;
    Access access = {status->st_uid, status->st_gid, S_IRWXU, status->st_mtim};
    /* An access list can shut out people whom the mode bits would let in. */
    if (fgetxattr(descriptor, "system.posix_acl_access", NULL, 0) > 0)
        return access;
    if ((status->st_mode >> 3 & needed) == needed)
        access.mask |= S_IRWXG;
    if ((status->st_mode & needed) == needed)
        access.mask |= S_IRWXO;
    return access;
}

static bool contains(const char *folder, const char *path)
{
    return g_str_has_prefix(path, folder) &&
           (path[strlen(folder)] == '/' || path[strlen(folder)] == '\0');
}

Access access_behind_folders(Access access, const char *path, const char *shared_path)
{
    g_autofree char *folder = shared_path != NULL ? realpath(path, NULL) : NULL;
    bool narrowed = false;
    for (char *slash; folder != NULL && (slash = strrchr(folder, '/')) != NULL;) {
        struct stat status;
        *slash = '\0';
        if (contains(folder, shared_path))
            break;
        if (stat(folder, &status) != 0 || (status.st_mode & S_IXOTH) != 0)
            continue;
        /* One folder's bits cannot express two owners' rules, so then only root gets in. */
        access.owner = !narrowed || access.owner == status.st_uid ? status.st_uid : 0;
        if ((status.st_mode & S_IXGRP) == 0 || (narrowed && access.group != status.st_gid))
            access.mask &= S_IRWXU;
        access.group = status.st_gid;
        access.mask &= S_IRWXU | S_IRWXG;
        narrowed = true;
    }
    return access;
}
