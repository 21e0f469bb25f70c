#include "front/mount_table.h"

#include <errno.h>
#include <mntent.h>
#include <string.h>
#include <sys/statvfs.h>

GPtrArray *mount_points_of(const char *source)
{
    GPtrArray *points = g_ptr_array_new_with_free_func(g_free);
    FILE *table = setmntent("/proc/self/mounts", "re");
    if (table == NULL)
        return points;
    for (const struct mntent *mount; (mount = getmntent(table)) != NULL;)
        if (strcmp(mount->mnt_type, "fuse." MOUNT_SUBTYPE) == 0 &&
            strcmp(mount->mnt_fsname, source) == 0)
            g_ptr_array_add(points, g_strdup(mount->mnt_dir));
    endmntent(table);
    return points;
}

bool is_mounted_on(const char *source, const char *mount_point)
{
    g_autoptr(GPtrArray) points = mount_points_of(source);
    return g_ptr_array_find_with_equal_func(points, mount_point, g_str_equal, NULL);
}

/* Not stat, which the kernel goes on answering from its cache. */
bool mount_is_stale(const char *path)
{
    struct statvfs ignored;
    return statvfs(path, &ignored) != 0 && (errno == ENOTCONN || errno == ECONNABORTED);
}
