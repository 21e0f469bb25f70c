#include "io/access/guard.h"

#include "io/access/confirm.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

void audience_init(Audience *audience, const char *path, const RetroarcOptions *options)
{
    *audience = (Audience){.is_shared = options->audience != RETROARC_FOR_CALLER,
                           .mount_point = g_strdup(options->mount_point),
                           .covered = -1,
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    audience->passed = options->audience == RETROARC_FOR_FILE_READERS
                           ? realpath(path, nullptr)
                           : g_strdup(options->mount_point);
    if (options->mount_point != nullptr)
        audience->covered = open(options->mount_point, O_PATH | O_CLOEXEC);
    struct stat covered;
    if (audience->covered >= 0 && fstat(audience->covered, &covered) == 0)
        audience->mount = (OwnMount){covered.st_dev, covered.st_ino, 0};
}

void audience_clear(Audience *audience)
{
    if (audience->covered >= 0)
        close(audience->covered);
    g_free(audience->mount_point);
    g_free(audience->passed);
}

/* How much of `path` is folders that are also on the way to `other`. */
static size_t length_in_common(const char *path, const char *other)
{
    size_t length = 1;
    for (size_t i = 0; other != nullptr && path[i] != '\0' && path[i] == other[i]; i++)
        if (path[i] == '/')
            length = i + 1;
    return length;
}

Route *route_beyond(const char *path, const char *passed, const OwnMount *avoid,
                    RetroarcError *error)
{
    const size_t skipped = length_in_common(path, passed);
    g_autofree char *start_path = g_strndup(path, skipped);
    const int start = open(start_path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (start < 0) {
        (void)FAIL_ERRNO(error, path);
        return nullptr;
    }
    Route *route =
        route_follow(start, path[skipped] != '\0' ? path + skipped : ".", avoid, path, error);
    close(start);
    return route;
}

static void clear_gate(void *gate)
{
    g_free(((Gate *)gate)->list);
}

void guard_add_route(Guard *guard, const Route *route)
{
    for (size_t i = 0; guard->audience->is_shared && i < route->len; i++) {
        const Gate gate = access_gate(route_step(route, i), confirm_needs(route, i));
        pthread_mutex_lock(&guard->audience->lock);
        if (guard->gates == nullptr) {
            guard->gates = g_array_new(FALSE, FALSE, sizeof gate);
            g_array_set_clear_func(guard->gates, clear_gate);
        }
        g_array_append_val(guard->gates, gate);
        pthread_mutex_unlock(&guard->audience->lock);
    }
}

void guard_clear(Guard *guard)
{
    g_clear_pointer(&guard->gates, g_array_unref);
}

/* Whether readers have passed a gate as strict as `gate`; with nullptr, this very step. */
static bool has_passed(const Guard *guard, const RouteStep *step, mode_t needed, const Gate *gate)
{
    bool found = false;
    pthread_mutex_lock(&guard->audience->lock);
    for (const Guard *each = guard; each != nullptr; each = each->outer) {
        for (size_t i = 0; !found && each->gates != nullptr && i < each->gates->len; i++) {
            const Gate *passed = &g_array_index(each->gates, Gate, i);
            found = gate != nullptr
                        ? access_gate_follows(gate, passed)
                        : access_gate_is_unchanged(passed, step) && (needed & ~passed->needed) == 0;
        }
    }
    pthread_mutex_unlock(&guard->audience->lock);
    return found;
}

static bool admits_all_readers(const Guard *guard, const RouteStep *step, mode_t needed)
{
    /* The usual case, which saves reading the step's access list. */
    if (has_passed(guard, step, needed, nullptr))
        return true;
    Gate gate = access_gate(step, needed);
    const bool admits = (gate.list == nullptr && access_is_open(gate.access)) ||
                        has_passed(guard, step, needed, &gate);
    clear_gate(&gate);
    return admits;
}

/* The folders that lead to the file where it is now, which is not always where it was found. */
static bool way_admits_all_readers(const Guard *guard, const RouteStep *file,
                                   const struct stat *found, RetroarcError *error)
{
    const Audience *audience = guard->audience;
    g_autofree char *link = route_step_path(file);
    g_autofree char *path = g_file_read_link(link, nullptr);
    if (path == nullptr)
        return false;
    /* Where a file without its name has been is not known, so it must hold no new bytes. */
    if (g_str_has_suffix(path, " (deleted)"))
        return memcmp(&file->status.st_mtim, &found->st_mtim, sizeof found->st_mtim) == 0;
    strrchr(path, '/')[1] = '\0';
    const size_t common = length_in_common(path, audience->passed);
    if (path[common] == '\0')
        return true;
    g_autofree char *hidden = g_strconcat(audience->mount_point, "/", nullptr);
    g_autofree char *beneath = hidden != nullptr && g_str_has_prefix(path, hidden)
                                   ? g_strconcat("./", path + strlen(hidden), nullptr)
                                   : nullptr;
    g_autoptr(Route) route =
        beneath != nullptr ? route_follow(audience->covered, beneath, &audience->mount, path, error)
                           : route_beyond(path, audience->passed, &audience->mount, error);
    bool admits = route != nullptr;
    for (size_t i = 0; admits && i < route->len; i++)
        admits = admits_all_readers(guard, route_step(route, i), S_IXOTH);
    return admits;
}

bool guard_check(const Guard *guard, int descriptor, mode_t needed, const struct stat *found,
                 const char *shown, RetroarcError *error)
{
    if (!guard->audience->is_shared)
        return true;
    RouteStep file = {.descriptor = descriptor};
    if (fstat(descriptor, &file.status) != 0)
        return FAIL_ERRNO(error, shown);
    error->code = 0;
    if (admits_all_readers(guard, &file, needed) &&
        way_admits_all_readers(guard, &file, found, error))
        return true;
    if (error_is_read_failure(error))
        return false;
    return FAIL(error, EACCES,
                "%s: it has been closed to users whom the mount lets in; mount it again", shown);
}
