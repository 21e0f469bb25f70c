/* What can be wrong with the two paths of the command line, said in words. */
#include "app/mount/arguments.h"

#include "app/common/mount_table.h"
#include "app/common/report.h"

#include <unistd.h>

static bool check_unoccupied(const Arguments *arguments, const char *source,
                             const char *mount_point, RetroarcError *error)
{
    if (is_mounted_on(source, mount_point) != arguments->remount)
        return FAIL(error, EBUSY, "%s is %s mounted on %s", arguments->source,
                    arguments->remount ? "not" : "already", arguments->mount_point);
    g_autofree char *type = mount_type_on(mount_point);
    g_autofree char *quoted = g_shell_quote(arguments->mount_point);
    return arguments->remount || g_strcmp0(type, MOUNT_TYPE) != 0 ||
           FAIL(error, EBUSY,
                "%s already holds a mount; choose another folder, or run: retroarc unmount %s",
                arguments->mount_point, quoted);
}

bool mount_point_resolve(const Arguments *arguments, char **source, char **mount_point,
                         RetroarcError *error)
{
    const char *given = arguments->mount_point;
    if (mount_is_stale(given)) {
        g_autofree char *quoted = g_shell_quote(given);
        return FAIL(error, ENOTCONN,
                    "%s: a dead mount is in the way; clear it with: fusermount3 -u %s", given,
                    quoted);
    }
    if ((*source = realpath(arguments->source, nullptr)) == nullptr)
        return FAIL_ERRNO(error, arguments->source);
    if ((*mount_point = realpath(given, nullptr)) == nullptr)
        return FAIL(error, errno, "mount point %s: %s", given, strerror(errno));
    if (!check_unoccupied(arguments, *source, *mount_point, error))
        return false;
    return g_file_test(*mount_point, G_FILE_TEST_IS_DIR) ||
           FAIL(error, ENOTDIR, "mount point %s: not a folder%s", given,
                g_file_test(*source, G_FILE_TEST_IS_DIR)
                    ? "; the arguments look swapped: the game comes first, then the folder"
                    : "");
}

static bool is_usual_place(const char *mount_point)
{
    const char *const places[] = {g_get_home_dir(), "/mnt", "/media", "/tmp", "/run/user"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (g_str_has_prefix(mount_point, places[i]) &&
            strchr("/", mount_point[strlen(places[i])]) != nullptr)
            return true;
    return false;
}

void mount_point_explain_refusal(const char *mount_point)
{
    g_autofree char *type = mount_type_on(mount_point);
    if (type != nullptr)
        report("%s already holds a mount, of type %s; choose another folder", mount_point, type);
    else if (geteuid() != 0 && !is_usual_place(mount_point))
        report("Ubuntu 25.04 and later let a user mount only under the home folder, /mnt, /media, "
               "/tmp and /run/user");
}
