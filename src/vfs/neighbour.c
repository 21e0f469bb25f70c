#include "vfs/neighbour.h"

Source *neighbour_open(const Retroarc *tree, const char *name, const char *path,
                       RouteAccess *access, RetroarcError *error)
{
    g_autoptr(Route) route = route_follow(tree->folder, name, &tree->mount, path, error);
    if (route == NULL && error->code != ENOENT && error->code != ELOOP && error->code != ENOTDIR)
        return NULL;
    if (route == NULL || !S_ISREG(route_end(route)->status.st_mode)) {
        error_format(error, EMEDIUMTYPE, "%s: not a regular file", path);
        return NULL;
    }
    *access = access_along(route, tree->shared, tree->device);
    return source_open_at(route, tree->folder, name, path, error);
}
