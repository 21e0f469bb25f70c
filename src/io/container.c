#include "io/container.h"

#include "base/names.h"

void *container_new(const ContainerKind *kind, size_t struct_size, const char *path)
{
    Container *container = g_malloc0(struct_size);
    *container = (Container){kind, g_strdup(path), .problems = problems_new(),
                             .lock = PTHREAD_MUTEX_INITIALIZER};
    return container;
}

void container_free(Container *container)
{
    if (container == nullptr)
        return;
    for (size_t i = 0; container->names != nullptr && i < container->names->len; i++) {
        Member *member = container->members[i];
        if (member != nullptr) {
            container_free(member->folder);
            source_free(member->source);
            g_free(member);
        }
    }
    container->kind->clear(container);
    g_clear_pointer(&container->names, g_ptr_array_unref);
    g_clear_pointer(&container->by_name, g_tree_unref);
    g_array_unref(container->problems);
    g_free(container->members);
    g_free(container->path);
    g_free(container);
}

const GPtrArray *container_names(Container *container, RetroarcError *error)
{
    pthread_mutex_lock(&container->lock);
    if (container->names == nullptr) {
        g_autoptr(GPtrArray) listed = g_ptr_array_new_with_free_func(g_free);
        if (container->kind->list(container, listed, error)) {
            container->members = g_new0(Member *, listed->len + 1);
            container->names = g_steal_pointer(&listed);
        }
    }
    const GPtrArray *names = container->names;
    pthread_mutex_unlock(&container->lock);
    return names;
}

bool container_is_empty(Container *container)
{
    return container->kind->is_empty != nullptr && container->kind->is_empty(container);
}

Member *container_member(Container *container, size_t index, RetroarcError *error)
{
    pthread_mutex_lock(&container->lock);
    Member opened = {.holder = container, .name = container->names->pdata[index]};
    if (container->members[index] == nullptr &&
        container->kind->open(container, index, &opened, error))
        container->members[index] = g_memdup2(&opened, sizeof opened);
    Member *member = container->members[index];
    pthread_mutex_unlock(&container->lock);
    return member;
}

Access member_access(Member *member)
{
    Container *holder = member->holder;
    if (holder != nullptr && holder->kind->settle != nullptr && !member->is_settled) {
        pthread_mutex_lock(&holder->lock);
        if (!member->is_settled)
            holder->kind->settle(holder, member->name, member);
        member->is_settled = true;
        pthread_mutex_unlock(&holder->lock);
    }
    return member->access.whole;
}

/* The first of the names that differ from `name` only in case, as a place in container->names. */
static void **find_name(Container *container, const char *name)
{
    pthread_mutex_lock(&container->lock);
    if (container->by_name == nullptr) {
        container->by_name = name_map_new(nullptr);
        for (size_t i = container->names->len; i-- > 0;)
            g_tree_replace(container->by_name, name_folded(container->names->pdata[i]),
                           &container->names->pdata[i]);
    }
    pthread_mutex_unlock(&container->lock);
    g_autofree char *key = name_folded(name);
    return g_tree_lookup(container->by_name, key);
}

Member *container_find(Container *container, const char *name, RetroarcError *error)
{
    Member *member = nullptr;
    error_format(error, ENOENT, "%s: there is no %s in it", container->path, name);
    void **found =
        container_names(container, error) != nullptr ? find_name(container, name) : nullptr;
    if (found != nullptr)
        member = container_member(container, (size_t)(found - container->names->pdata), error);
    if (member == nullptr && !error_is_read_failure(error))
        error->code = ENOENT;
    return member;
}
