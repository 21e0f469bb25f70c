#include "io/access/route.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum { MOST_LINKS = 40 /* as in the kernel */ };

static void close_step(void *step)
{
    close(((RouteStep *)step)->descriptor);
}

char *route_step_path(const RouteStep *step)
{
    return g_strdup_printf("/proc/self/fd/%d", step->descriptor);
}

/* Neither opening a mount point with O_PATH nor this statx sends its daemon a request. */
static bool is_own_mount(int descriptor, const OwnMount *mount)
{
    struct statx status;
    if (mount == nullptr ||
        statx(descriptor, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, 0, &status) != 0)
        return false;
    const dev_t device = makedev(status.stx_dev_major, status.stx_dev_minor);
    return device == mount->device ||
           (device == mount->covered_device && status.stx_ino == mount->covered_inode);
}

/* Appends the step, or sets errno. */
static bool take_step(Route *route, int folder, const char *name, const OwnMount *avoid)
{
    RouteStep step = {.descriptor = openat(folder, name, O_PATH | O_NOFOLLOW | O_CLOEXEC)};
    if (step.descriptor < 0)
        return false;
    const int failure = is_own_mount(step.descriptor, avoid)        ? ELOOP
                        : fstat(step.descriptor, &step.status) != 0 ? errno
                                                                    : 0;
    if (failure == 0)
        g_array_append_val(route, step);
    else
        close(step.descriptor);
    errno = failure;
    return failure == 0;
}

/* Swaps the link at the end of the route for its target, at the start of what is left. */
static bool expand_link(Route *route, GString *rest, unsigned *links)
{
    char target[PATH_MAX];
    const ssize_t length = readlinkat(route_end(route)->descriptor, "", target, sizeof target);
    if (length < 0)
        return false;
    g_array_remove_index(route, route->len - 1);
    if (rest->len > 0)
        g_string_prepend_c(rest, '/');
    g_string_prepend_len(rest, target, length);
    errno = ELOOP;
    return ++*links <= MOST_LINKS;
}

Route *route_follow(int start, const char *path, const OwnMount *avoid, const char *shown,
                    RetroarcError *error)
{
    g_autoptr(Route) route = g_array_new(FALSE, FALSE, sizeof(RouteStep));
    g_array_set_clear_func(route, close_step);
    g_autoptr(GString) rest = g_string_new(path);
    for (unsigned links = 0; rest->len > 0 || route->len == 0;) {
        const size_t length = *rest->str == '/' ? 1 : strcspn(rest->str, "/");
        g_autofree char *name = g_strndup(rest->str, length);
        g_string_erase(rest, 0, (gssize)(length + strspn(rest->str + length, "/")));
        const int folder = route->len > 0 ? route_end(route)->descriptor : start;
        /* Staying in a folder is no way into the mount, even if the mount covers that folder. */
        if (!take_step(route, folder, name, strcmp(name, ".") != 0 ? avoid : nullptr) ||
            (S_ISLNK(route_end(route)->status.st_mode) && !expand_link(route, rest, &links))) {
            (void)FAIL_ERRNO(error, shown);
            return nullptr;
        }
    }
    return g_steal_pointer(&route);
}
