/* `mount`, `open` and `unmount`: they choose a mount point and leave the rest to the helpers. */
#include "app/cli/command.h"
#include "app/common/mount_table.h"
#include "app/common/report.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define HELPER "mount.retroarc"
#define SYSTEM_HELPER "/sbin/" HELPER

enum { LONGEST_LABEL = 40, TAG_LENGTH = 6 };

/* Beside this program, in the sbin beside its bin, or where mount(8) looks. */
static char *find_helper(void)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *folder = g_path_get_dirname(self != nullptr ? self : SYSTEM_HELPER);
    g_autofree char *beside = g_build_filename(folder, HELPER, nullptr);
    g_autofree char *in_sbin = g_build_filename(folder, "..", "sbin", HELPER, nullptr);
    if (access(beside, X_OK) == 0)
        return g_steal_pointer(&beside);
    return access(in_sbin, X_OK) == 0 ? g_steal_pointer(&in_sbin) : g_strdup(SYSTEM_HELPER);
}

/* Passes on what the program says, and keeps the start of that as the error. */
static bool run_program(const char *const *words, RetroarcError *error)
{
    g_autoptr(GError) failure = nullptr;
    g_autofree char *said = nullptr;
    int status = 0;
    if (!g_spawn_sync(nullptr, (char **)words, nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr,
                      nullptr, &said, &status, &failure))
        return FAIL(error, ENOENT, "%s", failure->message);
    if (status != 0)
        return FAIL(error, EIO, "%s", g_strdelimit(g_strstrip(said), "\n", ' '));
    fputs(said, stderr);
    return true;
}

static bool mount_on(const Invocation *invocation, const char *mount_point, bool remove_later,
                     RetroarcError *error)
{
    g_autofree char *helper = find_helper();
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, helper);
    if (remove_later)
        g_ptr_array_add(words, "--remove-mount-point");
    for (size_t i = 0; i < invocation->option_lists->len; i++) {
        g_ptr_array_add(words, "-o");
        g_ptr_array_add(words, invocation->option_lists->pdata[i]);
    }
    g_ptr_array_add(words, "--");
    g_ptr_array_add(words, (char *)invocation->file);
    g_ptr_array_add(words, (char *)mount_point);
    g_ptr_array_add(words, nullptr);
    if (run_program((const char *const *)words->pdata, error))
        return true;
    if (remove_later)
        rmdir(mount_point);
    return false;
}

/*
 * In the home folder, which is where a file manager's sidebar shows mounts from. Thumbnails are
 * cached by path, so each archive, each state of it and each set of options gets its own.
 */
static char *own_mount_point(const Invocation *invocation, const char *source,
                             const struct stat *status)
{
    g_autoptr(GString) identity = g_string_new(source);
    g_string_append_printf(identity, "\n%lld.%ld", (long long)status->st_ctime,
                           status->st_ctim.tv_nsec);
    for (size_t i = 0; i < invocation->option_lists->len; i++)
        g_string_append_printf(identity, "\n%s", (const char *)invocation->option_lists->pdata[i]);
    g_autofree char *tag = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity->str, -1);
    g_autofree char *name = g_filename_display_basename(source);
    const char *visible = name + strspn(name, ".");
    g_autofree char *label =
        g_utf8_substring(visible, 0, MIN(g_utf8_strlen(visible, -1), LONGEST_LABEL));
    g_autofree char *home = realpath(g_get_home_dir(), nullptr);
    return g_strdup_printf("%s/%s-%.*s", home != nullptr ? home : g_get_home_dir(), label,
                           TAG_LENGTH, tag);
}

static bool ensure_mounted(const Invocation *invocation, const char *source,
                           const char *mount_point, RetroarcError *error)
{
    if (is_mounted_on(source, mount_point)) {
        if (!mount_is_stale(mount_point))
            return true;
        if (!run_program((const char *[]){"fusermount3", "-uz", mount_point, nullptr}, error))
            return false;
    }
    if (mkdir(mount_point, S_IRWXU) != 0 && errno != EEXIST)
        return FAIL_ERRNO(error, mount_point);
    return mount_on(invocation, mount_point, true, error);
}

static char *mount_in_home(const Invocation *invocation, RetroarcError *error)
{
    struct stat status;
    g_autofree char *source = realpath(invocation->file, nullptr);
    if (source == nullptr || stat(source, &status) != 0) {
        (void)FAIL_ERRNO(error, invocation->file);
        return nullptr;
    }
    g_autofree char *mount_point = own_mount_point(invocation, source, &status);
    /* Two quick double-clicks take turns. Without the lock the second would only fail. */
    int turn = open(g_get_home_dir(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (turn >= 0)
        flock(turn, LOCK_EX);
    bool mounted = ensure_mounted(invocation, source, mount_point, error);
    if (turn >= 0)
        close(turn);
    if (!mounted)
        return nullptr;
    print_line(stdout, "%s", mount_point);
    return g_steal_pointer(&mount_point);
}

Status command_mount(const Invocation *invocation)
{
    RetroarcError error;
    const char *given = invocation->operands[0];
    if (given != nullptr) {
        bool made = mkdir(given, ACCESSPERMS) == 0;
        return mount_on(invocation, given, made, &error) ? STATUS_INTACT : command_fail(&error);
    }
    g_autofree char *mount_point = mount_in_home(invocation, &error);
    return mount_point != nullptr ? STATUS_INTACT : command_fail(&error);
}

/* A dead mount cannot be looked into, so only the folder that holds it is resolved. */
static char *resolve_mount_point(const char *given)
{
    if (!mount_is_stale(given))
        return realpath(given, nullptr);
    g_autofree char *whole = g_canonicalize_filename(given, nullptr);
    g_autofree char *folder = g_path_get_dirname(whole);
    g_autofree char *real_folder = realpath(folder, nullptr);
    return real_folder != nullptr ? g_build_filename(real_folder, strrchr(whole, '/') + 1, nullptr)
                                  : nullptr;
}

Status command_unmount(const Invocation *invocation)
{
    RetroarcError error;
    g_autofree char *resolved = resolve_mount_point(invocation->file);
    /* The archive may have been deleted since it was mounted. */
    g_autofree char *path = resolved != nullptr
                                ? g_strdup(resolved)
                                : g_canonicalize_filename(invocation->file, nullptr);
    g_autofree char *type = mount_type_on(path);
    g_autoptr(GPtrArray) points = mount_points_of(path);
    if (g_strcmp0(type, MOUNT_TYPE) == 0) {
        g_ptr_array_set_size(points, 0);
        g_ptr_array_add(points, g_strdup(path));
    }
    if (points->len == 0) {
        report("%s is not one of retroarc's mount points, and no mount shows it", invocation->file);
        return STATUS_FAILED;
    }
    Status status = STATUS_INTACT;
    for (size_t i = 0; i < points->len; i++)
        if (!run_program((const char *[]){"fusermount3", "-u", points->pdata[i], nullptr}, &error))
            status = command_fail(&error);
    return status;
}

static bool show_folder(const char *path, RetroarcError *error)
{
    g_autoptr(GError) failure = nullptr;
    /* Not waited for: xdg-open may last as long as the window does. */
    const char *words[] = {"xdg-open", path, nullptr};
    return g_spawn_async(nullptr, (char **)words, nullptr,
                         G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                             G_SPAWN_STDERR_TO_DEV_NULL,
                         nullptr, nullptr, nullptr, &failure) ||
           FAIL(error, ENOENT, "%s is mounted, but cannot be shown: %s", path, failure->message);
}

Status command_open(const Invocation *invocation)
{
    RetroarcError error;
    /* A desktop's menu starts us without a file. */
    error_format(&error, EINVAL,
                 "usage: retroarc open FILE; in a file manager, choose a game and \"Open with\"");
    g_autofree char *mount_point =
        invocation->file != nullptr ? mount_in_home(invocation, &error) : nullptr;
    if (mount_point != nullptr && show_folder(mount_point, &error))
        return STATUS_INTACT;
    /* After a double-click nobody sees standard error. */
    if (!isatty(STDERR_FILENO)) {
        RetroarcError ignored;
        g_autofree char *valid = g_utf8_make_valid(error.message, -1);
        g_autofree char *body = g_markup_escape_text(valid, -1);
        run_program((const char *[]){"notify-send", "--", "retroarc", body, nullptr}, &ignored);
    }
    return command_fail(&error);
}
