#include "io/packages/package_folder.h"

#include "base/limits.h"
#include "base/names.h"

typedef struct PackageFolder PackageFolder;

typedef struct {
    char *name;
    const PackageEntry *entry; /* for a file; nullptr for a package that would not open */
    GArray *below;             /* for a folder, its Paths */
} Child;

/* What is left of an entry's path, below some folder. */
typedef struct {
    const PackageEntry *entry;
    size_t start;
} Path;

struct PackageFolder {
    Container container;
    Package *package; /* the top folder owns it, and may not have opened it yet */
    Store *store;
    Access access;
    unsigned depth;
    GArray *paths;
    GArray *children;
};

static const ContainerKind PACKAGE_FOLDER;

/* Leading separators and "." name no folder, so an absolute path starts at the package's top. */
static size_t skip_to_name(const char *path, size_t start)
{
    for (;; start++) {
        start += strspn(path + start, "/");
        if (!g_str_has_prefix(path + start, "./"))
            return start;
    }
}

static void add_path(PackageFolder *folder, Path path, GTree *subfolders)
{
    const char *whole = path.entry->path;
    const size_t start = skip_to_name(whole, path.start);
    /* Past the limit, the rest of the path is the file's name. */
    const size_t length = strcspn(whole + start, folder->depth < LIMIT_PATH_DEPTH ? "/" : "");
    g_autofree char *name = g_strndup(whole + start, length);
    const bool is_folder = whole[start + length] != '\0';
    GArray *below = is_folder ? g_tree_lookup(subfolders, name) : nullptr;
    if (below == nullptr) {
        below = is_folder ? g_array_new(FALSE, FALSE, sizeof(Path)) : nullptr;
        if (is_folder)
            g_tree_insert(subfolders, g_strdup(name), below);
        const Child child = {g_steal_pointer(&name), path.entry, below};
        g_array_append_val(folder->children, child);
    }
    if (is_folder)
        g_array_append_vals(below, &(Path){path.entry, start + length}, 1);
}

static int compare_children(const void *left, const void *right)
{
    return strcmp(((const Child *)left)->name, ((const Child *)right)->name);
}

static bool open_top(PackageFolder *top, bool is_expected, RetroarcError *error)
{
    g_autoptr(Problems) problems = problems_new();
    top->package =
        package_open((Source *)top->container.source, is_expected, top->store, problems, error);
    if (top->package == nullptr)
        return false;
    const GArray *entries = package_entries(top->package);
    for (size_t i = 0; i < entries->len; i++)
        g_array_append_vals(top->paths, &(Path){&g_array_index(entries, PackageEntry, i), 0}, 1);
    problems_add_all(top->container.problems, problems);
    return true;
}

static bool list_folder(Container *container, GPtrArray *names, RetroarcError *error)
{
    PackageFolder *folder = (PackageFolder *)container;
    if (folder->package == nullptr && !open_top(folder, true, error)) {
        if (error_is_read_failure(error))
            return false;
        problems_add_cause(container->problems, container->source->name, error);
        g_array_append_vals(folder->children, &(Child){.name = g_strdup(container->source->name)},
                            1);
    }
    g_autoptr(GTree) subfolders = name_map_new(nullptr);
    for (size_t i = 0; i < folder->paths->len; i++)
        add_path(folder, g_array_index(folder->paths, Path, i), subfolders);
    g_array_sort(folder->children, compare_children);
    for (size_t i = 0; i < folder->children->len; i++)
        g_ptr_array_add(names, g_strdup(g_array_index(folder->children, Child, i).name));
    return true;
}

static void clear_child(void *child)
{
    g_free(((Child *)child)->name);
    g_clear_pointer(&((Child *)child)->below, g_array_unref);
}

/* Takes `paths`. */
static PackageFolder *folder_new(const char *path, Access access, GArray *paths)
{
    PackageFolder *folder = container_new(&PACKAGE_FOLDER, sizeof *folder, path);
    folder->access = access;
    folder->paths = paths;
    folder->children = g_array_new(FALSE, FALSE, sizeof(Child));
    g_array_set_clear_func(folder->children, clear_child);
    return folder;
}

static bool open_member(Container *container, size_t index, Member *member,
                        [[maybe_unused]] RetroarcError *error)
{
    const PackageFolder *folder = (PackageFolder *)container;
    const Child *child = &g_array_index(folder->children, Child, index);
    g_autofree char *path = g_strconcat(container->path, "/", child->name, nullptr);
    Access access = folder->access;
    member->stays_a_file = child->entry == nullptr;
    if (child->entry == nullptr) {
        member->source =
            source_slice(container->source, source_whole(container->source), path, child->name);
    } else if (child->below == nullptr) {
        access.modified = child->entry->modified;
        member->source = package_source(folder->package, child->entry, path, child->name);
    } else {
        PackageFolder *inner = folder_new(path, access, g_array_ref(child->below));
        inner->package = folder->package;
        inner->depth = folder->depth + 1;
        member->folder = &inner->container;
    }
    member->access = (RouteAccess){access, access};
    return true;
}

static void clear_folder(Container *container)
{
    PackageFolder *folder = (PackageFolder *)container;
    g_array_unref(folder->children);
    g_array_unref(folder->paths);
    if (folder->depth == 0)
        package_free(folder->package);
}

static const ContainerKind PACKAGE_FOLDER = {list_folder, open_member, .clear = clear_folder};

static PackageFolder *top_new(Source *source, Access access, Store *store)
{
    PackageFolder *top = folder_new(source->path, access, g_array_new(FALSE, FALSE, sizeof(Path)));
    top->store = store;
    top->container.source = source;
    return top;
}

static Container *keep_if(bool is_wanted, PackageFolder *top)
{
    if (!is_wanted)
        container_free(&top->container);
    return is_wanted ? &top->container : nullptr;
}

Container *package_folder_open(Source *source, Access access, Store *store, RetroarcError *error)
{
    PackageFolder *top = top_new(source, access, store);
    return keep_if(open_top(top, true, error), top);
}

Container *package_folder_open_if(Member *member, NameTest *test, const void *context, Store *store,
                                  RetroarcError *error)
{
    PackageFolder *top = top_new(member->source, member->access.end, store);
    error->code = EMEDIUMTYPE;
    if (package_is_sealed(member->source))
        return &top->container;
    if (member->source->is_compressed || !open_top(top, false, error))
        return keep_if(false, top);
    error->code = EMEDIUMTYPE;
    return keep_if(package_may_hold(top->package, test, context), top);
}
