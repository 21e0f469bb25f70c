/* The access of a file that the user named, for the top of the tree. */
#include "io/access/guard.h"

/* A link is kept as the last name, since the file's neighbours are those beside the link. */
static char *path_by_real_folder(const char *path, const struct stat *status)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real = realpath(S_ISDIR(status->st_mode) ? path : folder, nullptr);
    if (real == nullptr || S_ISDIR(status->st_mode))
        return g_steal_pointer(&real);
    return g_build_filename(real, name, nullptr);
}

RouteAccess entrance_access(const char *path, const struct stat *status,
                            const RetroarcOptions *options, Guard *guard)
{
    RetroarcError ignored; /* the tree is then closed to everyone else */
    const bool counts_folders = options->audience == RETROARC_FOR_PATH_READERS;
    g_autofree char *real =
        counts_folders ? path_by_real_folder(path, status) : realpath(path, nullptr);
    g_autoptr(Route) route =
        real != nullptr
            ? route_beyond(real, counts_folders ? options->mount_point : real, nullptr, &ignored)
            : nullptr;
    if (route == nullptr || route_end(route)->status.st_dev != status->st_dev ||
        route_end(route)->status.st_ino != status->st_ino)
        return (RouteAccess){access_for_us_alone(status), access_for_us_alone(status)};
    if (guard != nullptr)
        guard_add_route(guard, route);
    return access_along(route, options->audience != RETROARC_FOR_CALLER,
                        counts_folders ? 0 : status->st_dev);
}
