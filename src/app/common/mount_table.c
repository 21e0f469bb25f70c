#include "app/common/mount_table.h"

#include <errno.h>
#include <mntent.h>
#include <string.h>
#include <sys/statvfs.h>

/* Pairs of a mount's folder and its type, for the mounts of `source`, or all if that is nullptr. */
static GPtrArray *read_mounts(const char *source)
{
    GPtrArray *pairs = g_ptr_array_new_with_free_func(g_free);
    FILE *table = setmntent("/proc/self/mounts", "re");
    if (table == nullptr)
        return pairs;
    for (const struct mntent *mount; (mount = getmntent(table)) != nullptr;) {
        if (source == nullptr || strcmp(mount->mnt_fsname, source) == 0) {
            g_ptr_array_add(pairs, g_strdup(mount->mnt_dir));
            g_ptr_array_add(pairs, g_strdup(mount->mnt_type));
        }
    }
    endmntent(table);
    return pairs;
}

GPtrArray *mount_points_of(const char *source)
{
    g_autoptr(GPtrArray) pairs = read_mounts(source);
    GPtrArray *points = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < pairs->len; i += 2)
        if (strcmp(pairs->pdata[i + 1], MOUNT_TYPE) == 0)
            g_ptr_array_add(points, g_strdup(pairs->pdata[i]));
    return points;
}

char *mount_type_on(const char *mount_point)
{
    g_autoptr(GPtrArray) pairs = read_mounts(nullptr);
    for (size_t i = pairs->len; i > 0; i -= 2)
        if (strcmp(pairs->pdata[i - 2], mount_point) == 0)
            return g_strdup(pairs->pdata[i - 1]);
    return nullptr;
}

bool is_mounted_on(const char *source, const char *mount_point)
{
    g_autoptr(GPtrArray) points = mount_points_of(source);
    return g_ptr_array_find_with_equal_func(points, mount_point, g_str_equal, nullptr);
}

/* Not stat, which the kernel goes on answering from its cache. */
bool mount_is_stale(const char *path)
{
    struct statvfs ignored;
    return statvfs(path, &ignored) != 0 && (errno == ENOTCONN || errno == ECONNABORTED);
}
