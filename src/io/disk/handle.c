#include "io/disk/handle.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_KEPT = 256, MOST_IDLE = 64 };

void disk_init(Disk *disk, const char *path, const RetroarcOptions *options)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    *disk = (Disk){.hides_private_links = options->owner_is_overridden,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .most_idle = MIN(MOST_IDLE, files.rlim_cur / 8),
                   .keeps_left = MIN(MOST_KEPT, files.rlim_cur / 4)};
    audience_init(&disk->audience, path, options);
}

/* A new file can get a deleted one's inode number, but not its time of birth. */
static struct statx_timestamp birth_of(int descriptor)
{
    struct statx status = {0};
    statx(descriptor, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, STATX_BTIME, &status);
    return (status.stx_mask & STATX_BTIME) != 0 ? status.stx_btime : (struct statx_timestamp){0};
}

void handle_init(Handle *handle, Handle *folder, const char *name, const Route *route)
{
    const RouteStep *step = route_end(route);
    *handle = (Handle){folder->disk,
                       folder,
                       g_strdup(name),
                       step->status,
                       birth_of(step->descriptor),
                       .descriptor = -1,
                       .link.data = handle};
    handle->guard = (Guard){.audience = &folder->disk->audience, .outer = &folder->guard};
    guard_add_route(&handle->guard, route);
}

void handle_init_kept(Handle *handle, Disk *disk, RouteStep opened)
{
    *handle =
        (Handle){disk, .status = opened.status, .is_kept = true, .descriptor = opened.descriptor};
    handle->guard.audience = &disk->audience;
}

/* Called with the lock. */
static bool is_idle(const Handle *handle)
{
    return handle->descriptor >= 0 && handle->users == 0 && !handle->is_kept;
}

static void close_idle(Handle *handle)
{
    g_queue_unlink(&handle->disk->idle, &handle->link);
    close(handle->descriptor);
    handle->descriptor = -1;
}

void handle_close_if_idle(Handle *handle)
{
    pthread_mutex_lock(&handle->disk->lock);
    if (is_idle(handle))
        close_idle(handle);
    pthread_mutex_unlock(&handle->disk->lock);
}

void handle_clear(Handle *handle)
{
    handle_close_if_idle(handle);
    if (handle->descriptor >= 0)
        close(handle->descriptor);
    guard_clear(&handle->guard);
    g_free(handle->name);
}

static int open_by_name(const Handle *handle, int folder, const char *name, const char *shown,
                        RetroarcError *error)
{
    g_autoptr(Route) route =
        route_follow(folder, name, &handle->disk->audience.mount, shown, error);
    if (route == NULL)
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

/* For a file that has been renamed within its folder. */
static int open_by_inode(const Handle *handle, int folder, const char *shown)
{
    RetroarcError ignored;
    struct dirent **found = NULL;
    int descriptor = -1;
    for (int left = scandirat(folder, ".", &found, NULL, NULL); left > 0; free(found[--left]))
        if (descriptor < 0 && found[left - 1]->d_ino == handle->status.st_ino)
            descriptor = open_by_name(handle, folder, found[left - 1]->d_name, shown, &ignored);
    free(found);
    return descriptor;
}

static int open_again(Handle *handle, const char *shown, RetroarcError *error)
{
    const int folder = handle_acquire(handle->folder, shown, error);
    if (folder < 0)
        return -1;
    int descriptor = open_by_name(handle, folder, handle->name, shown, error);
    if (descriptor < 0 && error->code == ENOENT) {
        descriptor = open_by_inode(handle, folder, shown);
        error->code = EIO; /* it has been listed, so it must not seem never to have existed */
    }
    handle_release(handle->folder);
    return descriptor;
}

/* Takes `fresh`, which is -1 or a new descriptor for the handle. -1 if it is closed. */
static int use(Handle *handle, int fresh)
{
    pthread_mutex_lock(&handle->disk->lock);
    if (is_idle(handle))
        g_queue_unlink(&handle->disk->idle, &handle->link);
    if (handle->descriptor < 0)
        handle->descriptor = fresh;
    else if (fresh >= 0)
        close(fresh); /* another thread was quicker */
    const int descriptor = handle->descriptor;
    handle->users += descriptor >= 0;
    pthread_mutex_unlock(&handle->disk->lock);
    return descriptor;
}

int handle_acquire(Handle *handle, const char *shown, RetroarcError *error)
{
    if (handle->is_kept)
        return handle->descriptor;
    const int descriptor = use(handle, -1);
    return descriptor >= 0 ? descriptor : use(handle, open_again(handle, shown, error));
}

void handle_release(Handle *handle)
{
    if (handle->is_kept)
        return;
    Disk *disk = handle->disk;
    pthread_mutex_lock(&disk->lock);
    handle->users--;
    if (is_idle(handle))
        g_queue_push_head_link(&disk->idle, &handle->link);
    if (disk->idle.length > disk->most_idle)
        close_idle(disk->idle.tail->data);
    pthread_mutex_unlock(&disk->lock);
}

void handle_keep(Handle *handle)
{
    RetroarcError ignored; /* the read that follows will meet it */
    if (handle_acquire(handle, "", &ignored) < 0)
        return;
    pthread_mutex_lock(&handle->disk->lock);
    if (!handle->is_kept && handle->disk->keeps_left > 0) {
        handle->disk->keeps_left--;
        handle->is_kept = true;
    }
    pthread_mutex_unlock(&handle->disk->lock);
    handle_release(handle);
}
