#include "io/packages/package_folder.h"

#include "base/limits.h"
#include "base/names.h"
#include "base/text.h"
#include "io/packages/package.h"

typedef struct PackageFolder PackageFolder;

typedef struct {
    char *name;
    const PackageEntry *entry; /* for a file */
    GArray *below;             /* for a folder, its Paths */
} Child;

/* What is left of an entry's path, below some folder. */
typedef struct {
    const PackageEntry *entry;
    size_t start;
} Path;

struct PackageFolder {
    Container container;
    Package *package;
    Access access;
    unsigned depth;
    GArray *paths;
    GArray *children;
    Source *view; /* the top folder owns the package, and this: see open_package */
};

#define SEPARATORS "/\\"

static const ContainerKind PACKAGE_FOLDER;

bool package_suggested_by(const char *file_name)
{
    return text_has_any_extension(file_name,
                                  (const char *[]){".zip", ".7z", ".iso", ".bin", ".img", NULL});
}

/* Leading separators and "." name no folder, so an absolute path starts at the package's top. */
static size_t skip_to_name(const char *path, size_t start)
{
    for (;; start++) {
        start += strspn(path + start, SEPARATORS);
        if (path[start] != '.' || path[start + 1] == '\0' ||
            strchr(SEPARATORS, path[start + 1]) == NULL)
            return start;
    }
}

static void add_path(PackageFolder *folder, Path path, GTree *subfolders)
{
    const char *whole = path.entry->path;
    const size_t start = skip_to_name(whole, path.start);
    /* Past the limit, the rest of the path is the file's name. */
    const size_t length =
        strcspn(whole + start, folder->depth < LIMIT_PATH_DEPTH ? SEPARATORS : "");
    g_autofree char *name = g_strndup(whole + start, length);
    const bool is_folder = whole[start + length] != '\0';
    GArray *below = is_folder ? g_tree_lookup(subfolders, name) : NULL;
    if (below == NULL) {
        below = is_folder ? g_array_new(FALSE, FALSE, sizeof(Path)) : NULL;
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

static bool list_folder(Container *container, GPtrArray *names, G_GNUC_UNUSED RetroarcError *error)
{
    PackageFolder *folder = (PackageFolder *)container;
    g_autoptr(GTree) subfolders = name_map_new(NULL);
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
                        G_GNUC_UNUSED RetroarcError *error)
{
    const PackageFolder *folder = (PackageFolder *)container;
    const Child *child = &g_array_index(folder->children, Child, index);
    g_autofree char *path = g_strconcat(container->path, "/", child->name, NULL);
    Access access = folder->access;
    if (child->below == NULL) {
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
    source_free(folder->view);
}

static const ContainerKind PACKAGE_FOLDER = {list_folder, open_member, .clear = clear_folder};

static bool is_iso(const Source *source)
{
    RetroarcError ignored; /* it then stays a file, which fails when it is read */
    uint8_t signature[5];
    const Span place = {(uint64_t)CD_FIRST_DESCRIPTOR * CD_DATA_SIZE + 1, sizeof signature};
    return source_peek(source, place, signature, sizeof signature, &ignored) &&
           memcmp(signature, "CD001", sizeof signature) == 0;
}

/* What takes unpacking the whole file to find out is tried only if its name agrees. */
static PackageType identify(const Source *source, const uint8_t *head)
{
    if (memcmp(head, "PK\3\4", 4) == 0 || memcmp(head, "PK00PK", 6) == 0)
        return PACKAGE_ZIP;
    if (memcmp(head, "7z\xBC\xAF\x27\x1C", 6) == 0)
        return PACKAGE_7Z;
    if (memcmp(head, "MZ", 2) == 0 &&
        (!source->is_compressed || text_has_extension(source->name, ".exe")))
        return PACKAGE_PROGRAM;
    return (!source->is_compressed || package_suggested_by(source->name)) && is_iso(source)
               ? PACKAGE_ISO
               : PACKAGE_NONE;
}

/* If the package is only a part of the file's bytes, *view gets that part. */
static Package *open_package(Source *source, Source **view, Store *store, Problems *problems,
                             RetroarcError *error)
{
    uint8_t head[SOURCE_HEAD_SIZE];
    if (!source_head(source, head, error))
        return NULL;
    PackageType type = PACKAGE_NONE;
    if (cd_image_identify(head)) {
        *view = cd_image_open(source, problems);
        type = is_iso(*view) ? PACKAGE_ISO : PACKAGE_NONE;
    } else {
        type = identify(source, head);
    }
    Package *outer = package_of(source);
    Package *package = type != PACKAGE_NONE ? package_open(*view != NULL ? *view : source, type,
                                                           outer, store, problems, error)
                                            : NULL;
    const bool may_be_unfinished =
        package == NULL && type == PACKAGE_PROGRAM && error->code == EBADMSG;
    if (may_be_unfinished && (*view = self_extractor_find_zip(source)) != NULL)
        package = package_open(*view, PACKAGE_ZIP, outer, store, problems, error);
    if (type == PACKAGE_NONE || (package == NULL && may_be_unfinished && error->code == EBADMSG))
        error_format(error, EMEDIUMTYPE, "%s: not a package", source->path);
    return package;
}

Container *package_folder_open(Source *source, Access access, Store *store, RetroarcError *error)
{
    g_autoptr(Source) view = NULL;
    g_autoptr(Problems) problems = problems_new();
    Package *package = open_package(source, &view, store, problems, error);
    if (package == NULL)
        return NULL;

    const GArray *entries = package_entries(package);
    GArray *paths = g_array_sized_new(FALSE, FALSE, sizeof(Path), entries->len);
    for (size_t i = 0; i < entries->len; i++)
        g_array_append_vals(paths, &(Path){&g_array_index(entries, PackageEntry, i), 0}, 1);
    PackageFolder *folder = folder_new(source->path, access, paths);
    folder->package = package;
    folder->container.source = source;
    folder->view = g_steal_pointer(&view);
    problems_add_all(folder->container.problems, problems);
    return &folder->container;
}
