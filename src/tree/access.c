#include "tree/access.h"

#include <endian.h>
#include <glib.h>
#include <linux/posix_acl.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/xattr.h>

#define ACCESS_LIST "system.posix_acl_access"

enum { MOST_RULES = 8191 }; /* as many as an attribute can hold */

/* As the kernel gives it, little-endian. */
typedef struct {
    uint32_t version;
    struct {
        uint16_t tag;
        uint16_t permissions;
        uint32_t id;
    } rules[MOST_RULES];
} AccessList;

static size_t rule_count(ssize_t size)
{
    return size > 0 ? (size_t)size / sizeof((AccessList *)NULL)->rules[0] : 0;
}

static bool rule_grants(const AccessList *list, size_t rule, mode_t needed)
{
    return (le16toh(list->rules[rule].permissions) & needed) == needed;
}

/* An access list can shut out people whom the mode bits would let in. */
static bool list_denies_someone(int descriptor, mode_t needed)
{
    g_autofree AccessList *list = g_new(AccessList, 1);
    size_t count = rule_count(fgetxattr(descriptor, ACCESS_LIST, list, sizeof *list));
    for (size_t i = 0; i < count; i++)
        if ((le16toh(list->rules[i].tag) & (ACL_USER | ACL_GROUP_OBJ | ACL_GROUP)) != 0 &&
            !rule_grants(list, i, needed))
            return true;
    return false;
}

Access access_of(int descriptor, const struct stat *status)
{
    const mode_t needed = S_ISDIR(status->st_mode) ? S_IROTH | S_IXOTH : S_IROTH;
    Access access = {status->st_uid, status->st_gid, S_IRWXU, status->st_mtim};
    if (list_denies_someone(descriptor, needed))
        return access;
    if ((status->st_mode >> 3 & needed) == needed)
        access.mask |= S_IRWXG;
    if ((status->st_mode & needed) == needed)
        access.mask |= S_IRWXO;
    return access;
}

/* /media/USER, where discs appear, belongs to root and names its user in an access list. */
static void apply_folder_list(const char *folder, struct stat *status)
{
    g_autofree AccessList *list = g_new(AccessList, 1);
    size_t count = rule_count(getxattr(folder, ACCESS_LIST, list, sizeof *list));
    for (size_t i = 0; i < count; i++) {
        const uint16_t tag = le16toh(list->rules[i].tag);
        const bool enters = rule_grants(list, i, S_IXOTH) && (status->st_mode & S_IXGRP) != 0;
        if (tag == ACL_USER && enters && status->st_uid == 0)
            status->st_uid = le32toh(list->rules[i].id);
        if (tag == ACL_GROUP_OBJ && !enters)
            status->st_mode &= ~(mode_t)S_IXGRP;
    }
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
        apply_folder_list(folder, &status);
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
