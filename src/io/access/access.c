/*
 * A mount has one owner, one group and one mode for each file. If those can repeat what guards the
 * original, the kernel judges each reader by them just as it would there. Anything more tangled is
 * opened to a single user, and only if the kernel confirms that this user can read the original.
 */
#include "io/access/access.h"

#include "io/access/confirm.h"

#include <acl/libacl.h>
#include <unistd.h>

typedef struct {
    GArray *users;  /* id_t: who might be let in */
    GArray *groups; /* id_t: membership of which could matter */
} Mentions;

static bool entry_grants(acl_entry_t entry, mode_t needed)
{
    acl_permset_t set = nullptr;
    return acl_get_permset(entry, &set) == 0 &&
           ((needed & S_IROTH) == 0 || acl_get_perm(set, ACL_READ) == 1) &&
           ((needed & S_IXOTH) == 0 || acl_get_perm(set, ACL_EXECUTE) == 1);
}

/* The step's access list as text, if it keeps anyone out. `mentions` gets those whom it names. */
static char *restricting_list(const RouteStep *step, mode_t needed, Mentions *mentions)
{
    g_autofree char *path = route_step_path(step);
    const int extended = acl_extended_file(path);
    if (extended == 0 || (extended < 0 && errno == ENOTSUP))
        return nullptr;
    GString *text = g_string_new(nullptr);
    acl_t list = acl_get_file(path, ACL_TYPE_ACCESS);
    bool restricts = list == nullptr;
    acl_entry_t entry = nullptr;
    for (int which = ACL_FIRST_ENTRY; list != nullptr && acl_get_entry(list, which, &entry) == 1;
         which = ACL_NEXT_ENTRY) {
        acl_tag_t tag = ACL_UNDEFINED_TAG;
        acl_get_tag_type(entry, &tag);
        restricts |= !entry_grants(entry, needed);
        id_t *id = tag == ACL_USER || tag == ACL_GROUP ? acl_get_qualifier(entry) : nullptr;
        g_string_append_printf(text, "%d:%u:%d%d,", tag, id != nullptr ? *id : 0,
                               entry_grants(entry, S_IROTH), entry_grants(entry, S_IXOTH));
        if (id != nullptr && mentions != nullptr)
            g_array_append_val(tag == ACL_USER ? mentions->users : mentions->groups, *id);
        if (id != nullptr)
            acl_free(id);
    }
    if (list != nullptr)
        acl_free(list);
    return g_string_free(text, !restricts);
}

static Access by_mode(const struct stat *status, mode_t needed)
{
    Access access = {status->st_uid, status->st_gid, 0, status->st_mtim};
    for (unsigned shift = 0; shift <= 6; shift += 3)
        if ((status->st_mode >> shift & needed) == needed)
            access.mask |= (mode_t)S_IRWXO << shift;
    return access;
}

Gate access_gate(const RouteStep *step, mode_t needed)
{
    return (Gate){by_mode(&step->status, needed), needed, restricting_list(step, needed, nullptr),
                  step->status};
}

bool access_gate_is_unchanged(const Gate *gate, const RouteStep *step)
{
    const struct stat *before = &gate->status;
    const struct stat *now = &step->status;
    return before->st_dev == now->st_dev && before->st_ino == now->st_ino &&
           before->st_mode == now->st_mode && before->st_uid == now->st_uid &&
           before->st_gid == now->st_gid && before->st_ctim.tv_sec == now->st_ctim.tv_sec &&
           before->st_ctim.tv_nsec == now->st_ctim.tv_nsec;
}

bool access_gate_follows(const Gate *gate, const Gate *passed)
{
    const Access now = gate->access;
    const Access before = passed->access;
    if (gate->list != nullptr)
        return g_strcmp0(gate->list, passed->list) == 0 && (gate->needed & ~passed->needed) == 0 &&
               now.owner == before.owner && now.group == before.group;
    const bool is_for_owner = (before.mask & ~(mode_t)S_IRWXU) == 0;
    const bool has_same_classes =
        now.owner == before.owner && (now.group == before.group || is_for_owner);
    /* A list can admit users whom the mode does not name. */
    const bool admits_as_many =
        (before.mask & ~now.mask) == 0 && (passed->list == nullptr || is_for_owner);
    return access_is_open(now) || (has_same_classes && admits_as_many);
}

Access access_for_us_alone(const struct stat *status)
{
    return (Access){geteuid(), status->st_gid, S_IRWXU, status->st_mtim};
}

Access access_to_both(Access first, Access second)
{
    Access both = access_is_open(first) ? second : first;
    both.modified = first.modified;
    if (access_is_open(first) || access_is_open(second))
        return both;
    both.mask &= second.mask;
    if (first.owner != second.owner)
        return (Access){geteuid(), first.group, S_IRWXU, first.modified};
    if (first.group != second.group)
        both.mask &= S_IRWXU;
    return both;
}

static uid_t user_in(const char *variable)
{
    guint64 user = 0;
    const char *value = g_getenv(variable);
    return value != nullptr &&
                   g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT - 1, &user, nullptr)
               ? (uid_t)user
               : 0;
}

/* The person at the desktop comes first, then whoever the route's owners and lists name. */
static Access for_one_user(const Route *route, Mentions *mentions)
{
    enum { MOST_CANDIDATES = 64 };
    Access access = access_for_us_alone(&route_end(route)->status);
    const id_t callers[] = {user_in("SUDO_UID"), user_in("PKEXEC_UID")};
    g_array_prepend_vals(mentions->users, callers, G_N_ELEMENTS(callers));
    for (size_t i = 0; i < MIN(mentions->users->len, MOST_CANDIDATES) && access.owner == 0; i++) {
        const Person person = {g_array_index(mentions->users, id_t, i),
                               i == 0 ? user_in("SUDO_GID") : 0};
        if (person.user != 0 && confirm_reader(route, person, mentions->groups))
            access.owner = person.user;
    }
    return access;
}

/* A network disk, or another user's FUSE mount, can refuse people whom its modes let in. */
static bool modes_hold(const Route *route, Access access, dev_t device)
{
    enum { NOBODY = 65534 };
    bool crosses = false;
    for (size_t i = 0; i < route->len; i++)
        crosses |= route_step(route, i)->status.st_dev != device;
    if (!crosses || geteuid() != 0)
        return true;
    const uid_t stranger = access.owner != NOBODY ? NOBODY : NOBODY - 1;
    const gid_t no_group = access.group != NOBODY ? NOBODY : NOBODY - 1;
    if ((access.mask & S_IRWXO) != 0)
        return confirm_as(route, stranger, no_group);
    if ((access.mask & S_IRWXG) != 0)
        return confirm_as(route, stranger, access.group);
    return access.mask == 0 || confirm_as(route, access.owner, no_group);
}

RouteAccess access_along(const Route *route, bool shared, dev_t device)
{
    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(id_t));
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(id_t));
    Mentions mentions = {users, groups};
    const Access end = by_mode(&route_end(route)->status, confirm_needs(route, route->len - 1));
    Access whole = end;
    bool end_has_list = false;
    bool is_tangled = false;
    for (size_t i = route->len; i-- > 0 && (shared || i == route->len - 1);) {
        const RouteStep *step = route_step(route, i);
        const Access own = by_mode(&step->status, confirm_needs(route, i));
        g_array_append_val(users, own.owner);
        g_array_append_val(groups, own.group);
        g_autofree char *list = restricting_list(step, confirm_needs(route, i), &mentions);
        const bool has_list = list != nullptr;
        end_has_list |= has_list && i == route->len - 1;
        is_tangled |= has_list;
        if (access_is_open(own))
            continue;
        if (access_is_open(whole))
            whole = (Access){own.owner, own.group, own.mask, end.modified};
        is_tangled |= whole.owner != own.owner || whole.group != own.group;
        whole.mask &= own.mask;
    }
    if (!shared) {
        whole.mask = S_IRWXU | (end_has_list ? 0 : whole.mask);
        return (RouteAccess){whole, whole};
    }
    if (is_tangled || !modes_hold(route, whole, device))
        whole = for_one_user(route, &mentions);
    return (RouteAccess){end_has_list ? whole : end, whole};
}

bool access_is_as_public(Access access, Access audience)
{
    return access_is_open(access) ||
           (access.owner == audience.owner && access.group == audience.group &&
            access.mask == audience.mask);
}
