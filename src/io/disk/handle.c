#include "io/disk/handle.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

void disk_init(Disk *disk, const char *path, const RetroarcOptions *options)
{
    struct rlimit files = {};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    getrlimit(RLIMIT_NOFILE, &files);
    *disk = (Disk){.hides_private_links = options->owner_is_overridden,
                   .descriptors_left = (int64_t)(files.rlim_cur / 2)};
    audience_init(&disk->audience, path, options);
}

/* A new file can get a deleted one's inode number, but not its time of birth. */
static struct statx_timestamp birth_of(int descriptor)
{
    struct statx status = {};
    statx(descriptor, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, STATX_BTIME, &status);
    return (status.stx_mask & STATX_BTIME) != 0 ? status.stx_btime : (struct statx_timestamp){};
}

void handle_init(Handle *handle, Handle *folder, const char *name, const Route *route)
{
    const RouteStep *step = route_end(route);
    *handle = (Handle){.disk = folder->disk,
                       .folder = folder,
                       .name = g_strdup(name),
                       .status = step->status,
                       .born = birth_of(step->descriptor),
                       .guard = {.audience = &folder->disk->audience, .outer = &folder->guard},
                       .descriptor = -1};
    guard_add_route(&handle->guard, route);
}

void handle_init_open(Handle *handle, Disk *disk, RouteStep opened)
{
    *handle = (Handle){.disk = disk,
                       .status = opened.status,
                       .guard.audience = &disk->audience,
                       .descriptor = opened.descriptor};
}

void handle_clear(Handle *handle)
{
    if (handle->descriptor >= 0)
        close(handle->descriptor);
    guard_clear(&handle->guard);
    g_free(handle->name);
}

static int open_by_name(const Handle *handle, int folder, const char *shown, RetroarcError *error)
{
    g_autoptr(Route) route =
        route_follow(folder, handle->name, &handle->disk->audience.mount, shown, error);
    if (route == nullptr)
        return -1;
    const RouteStep *end = route_end(route);
    const struct statx_timestamp born = birth_of(end->descriptor);
    if (end->status.st_dev != handle->status.st_dev ||
        end->status.st_ino != handle->status.st_ino || born.tv_sec != handle->born.tv_sec ||
        born.tv_nsec != handle->born.tv_nsec) {
        error_format(error, ENOENT, "%s: it was replaced; mount it again", shown);
        return -1;
    }
    g_autofree char *way = route_step_path(end);
    const int descriptor =
        open(way, (S_ISDIR(end->status.st_mode) ? O_PATH : O_RDONLY) | O_CLOEXEC);
    if (descriptor < 0)
        (void)FAIL_ERRNO(error, shown);
    return descriptor;
}

static int open_in_folder(Handle *handle, const char *shown, RetroarcError *error)
{
    const int folder = handle_acquire(handle->folder, shown, error);
    if (folder < 0)
        return -1;
    const int descriptor = open_by_name(handle, folder, shown, error);
    if (descriptor < 0 && error->code == ENOENT)
        error->code = EIO; /* it has been listed, so it must not seem never to have existed */
    handle_release(handle->folder, folder);
    return descriptor;
}

int handle_acquire(Handle *handle, const char *shown, RetroarcError *error)
{
    if (handle->descriptor >= 0)
        return handle->descriptor;
    const int descriptor = open_in_folder(handle, shown, error);
    /* If another thread was quicker, this descriptor serves just once. */
    if (descriptor >= 0 && atomic_fetch_sub(&handle->disk->descriptors_left, 1) > 0)
        atomic_compare_exchange_strong(&handle->descriptor, &(int){-1}, descriptor);
    return descriptor;
}

void handle_release(const Handle *handle, int descriptor)
{
    if (descriptor != handle->descriptor)
        close(descriptor);
}
