#include "io/disk/disk.h"

#include "base/limits.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    Container container;
    Handle handle;
    bool is_only_searched;
    unsigned links; /* on the way to it; links that branch and join could multiply without end */
} DiskFolder;

static const ContainerKind DISK_FOLDER;

/* Appends up to `most` names, in the disk's order. */
static bool read_names(DiskFolder *folder, GPtrArray *names, size_t most, RetroarcError *error)
{
    const char *path = folder->container.path;
    const int descriptor = handle_acquire(&folder->handle, path, error);
    if (descriptor < 0)
        return false;
    const int readable = openat(descriptor, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = readable >= 0 ? fdopendir(readable) : nullptr;
    while (stream != nullptr && names->len < most) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        if (entry == nullptr)
            break;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            g_ptr_array_add(names, g_strdup(entry->d_name));
    }
    const bool listed = names->len == most || errno == 0 || FAIL_ERRNO(error, path);
    const mode_t needed = folder->is_only_searched ? S_IXOTH : S_IROTH | S_IXOTH;
    const bool may_be_shown = listed && guard_check(&folder->handle.guard, descriptor, needed,
                                                    &folder->handle.status, path, error);
    if (stream != nullptr)
        closedir(stream);
    else if (readable >= 0)
        close(readable);
    handle_release(&folder->handle, descriptor);
    return may_be_shown;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool list_folder(Container *container, GPtrArray *names, RetroarcError *error)
{
    if (!read_names((DiskFolder *)container, names, SIZE_MAX, error))
        return false;
    g_ptr_array_sort(names, compare_names);
    return true;
}

static bool is_folder_empty(Container *container)
{
    RetroarcError ignored; /* it is then shown, and fails when it is used */
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    return read_names((DiskFolder *)container, names, 1, &ignored) && names->len == 0;
}

static bool is_ancestor(const Handle *folder, const struct stat *status)
{
    for (; folder != nullptr; folder = folder->folder)
        if (folder->status.st_dev == status->st_dev && folder->status.st_ino == status->st_ino)
            return true;
    return false;
}

static bool leave_out(const char *path, RetroarcError *error)
{
    return FAIL(error, EMEDIUMTYPE, "%s: it is left out", path);
}

static bool open_in(DiskFolder *folder, int descriptor, const char *name, Member *member,
                    RetroarcError *error)
{
    Handle *handle = &folder->handle;
    g_autofree char *path = g_build_filename(folder->container.path, name, nullptr);
    member->is_link = readlinkat(descriptor, name, &(char){}, 1) > 0;
    g_autoptr(Route) route =
        route_follow(descriptor, name, &handle->disk->audience.mount, path, error);
    if (route == nullptr)
        return error_is_read_failure(error) ? false : leave_out(path, error);
    const RouteStep *end = route_end(route);
    if (S_ISDIR(end->status.st_mode) ? is_ancestor(handle, &end->status)
                                     : !S_ISREG(end->status.st_mode))
        return leave_out(path, error);
    member->access = access_along(route, handle->disk->audience.is_shared, handle->status.st_dev);
    if (member->is_link && handle->disk->hides_private_links &&
        !access_is_open(member->access.whole))
        return leave_out(path, error);

    if (S_ISREG(end->status.st_mode)) {
        member->source = disk_file_new(handle, name, route, path);
        return true;
    }
    if (folder->links + member->is_link > LIMIT_LINKED_FOLDERS)
        return leave_out(path, error);
    DiskFolder *inner = container_new(&DISK_FOLDER, sizeof *inner, path);
    inner->container.is_on_disk = true;
    handle_init(&inner->handle, handle, name, route);
    inner->links = folder->links + member->is_link;
    member->folder = &inner->container;
    return true;
}

static bool open_member(Container *container, size_t index, Member *member, RetroarcError *error)
{
    DiskFolder *folder = (DiskFolder *)container;
    const int descriptor = handle_acquire(&folder->handle, container->path, error);
    if (descriptor < 0)
        return false;
    const bool opened = open_in(folder, descriptor, container->names->pdata[index], member, error);
    handle_release(&folder->handle, descriptor);
    return opened;
}

/* If the member's permissions have changed since it was listed, both the old and the new count. */
static void settle_member(Container *container, const char *name, Member *member)
{
    Handle *folder = &((DiskFolder *)container)->handle;
    Handle *handle = member->source != nullptr ? disk_file_handle(member->source)
                                               : disk_folder_handle(member->folder);
    const Audience *audience = &folder->disk->audience;
    RetroarcError ignored; /* its guard then goes by the old ones */
    const int descriptor = audience->is_shared ? handle_acquire(folder, "", &ignored) : -1;
    if (descriptor < 0)
        return;
    g_autoptr(Route) route = route_follow(descriptor, name, &audience->mount, "", &ignored);
    handle_release(folder, descriptor);
    const struct stat *now = route != nullptr ? &route_end(route)->status : nullptr;
    if (now == nullptr || now->st_ino != handle->status.st_ino ||
        memcmp(&now->st_ctim, &handle->status.st_ctim, sizeof now->st_ctim) == 0)
        return;
    member->access.whole = access_to_both(member->access.whole,
                                          access_along(route, true, folder->status.st_dev).whole);
    guard_add_route(&handle->guard, route);
}

Handle *disk_folder_handle(Container *folder)
{
    return &((DiskFolder *)folder)->handle;
}

void disk_folder_serve_as_neighbours(Container *folder, const Guard *of_file)
{
    ((DiskFolder *)folder)->is_only_searched = true;
    disk_folder_handle(folder)->guard.outer = of_file;
}

static void clear_folder(Container *container)
{
    handle_clear(&((DiskFolder *)container)->handle);
}

static const ContainerKind DISK_FOLDER = {list_folder, open_member, clear_folder, is_folder_empty,
                                          settle_member};

Container *disk_folder_open(Disk *disk, const char *path, struct stat *status, RetroarcError *error)
{
    const int descriptor = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0 || fstat(descriptor, status) != 0) {
        (void)FAIL_ERRNO(error, path);
        if (descriptor >= 0)
            close(descriptor);
        return nullptr;
    }
    DiskFolder *folder = container_new(&DISK_FOLDER, sizeof *folder, path);
    folder->container.is_on_disk = true;
    handle_init_open(&folder->handle, disk, (RouteStep){descriptor, *status});
    return &folder->container;
}
