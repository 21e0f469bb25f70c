#include "vfs/game_folder.h"

#include "base/names.h"

/* The entries of all the archives of one format. */
typedef struct {
    GPtrArray *archives;
    GTree *by_name;               /* in capitals; an array of FoundEntry, in the folder's order */
    const RetroarcError *failure; /* if not nullptr, a read error may hide some */
} Catalog;

struct GameFolder {
    Retroarc *tree;
    Container *container;
    GameFolder *outer;
    Archive *named;
    pthread_mutex_t lock;
    GHashTable *archives;         /* by Member */
    pthread_mutex_t catalog_lock; /* over the next */
    GHashTable *catalogs;         /* by Format */
};

static void catalog_free(void *pointer)
{
    Catalog *catalog = pointer;
    g_ptr_array_unref(catalog->archives);
    g_tree_unref(catalog->by_name);
    g_free(catalog);
}

static void game_folder_free(void *pointer)
{
    GameFolder *folder = pointer;
    g_hash_table_unref(folder->catalogs);
    g_hash_table_unref(folder->archives);
    g_free(folder);
}

GameFolder *game_folder_new(Retroarc *tree, Container *container, GameFolder *outer)
{
    GameFolder *folder = g_new(GameFolder, 1);
    *folder = (GameFolder){.tree = tree,
                           .container = container,
                           .outer = outer,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .archives = g_hash_table_new(nullptr, nullptr),
                           .catalog_lock = PTHREAD_MUTEX_INITIALIZER,
                           .catalogs = g_hash_table_new(nullptr, nullptr)};
    return tree_keep(tree, folder, game_folder_free);
}

void game_folder_add_named(GameFolder *folder, Archive *archive)
{
    folder->named = archive;
}

static Archive *archive_in(GameFolder *folder, Member *member, RetroarcError *error)
{
    const Source *source = member->source;
    const Format *const *formats = folder->tree->formats;
    error->code = EMEDIUMTYPE;
    if (source == nullptr ||
        (source->head_is_costly && !format_suggested_by(formats, source->name)))
        return nullptr;
    if (folder->named != nullptr && strcmp(folder->named->source->name, source->name) == 0)
        return folder->named;
    pthread_mutex_lock(&folder->lock);
    Archive *archive = g_hash_table_lookup(folder->archives, member);
    if (archive == nullptr &&
        (archive = archive_open(folder->tree, member, folder, error)) != nullptr)
        g_hash_table_insert(folder->archives, member, archive);
    pthread_mutex_unlock(&folder->lock);
    return archive;
}

Archive *game_folder_archive(GameFolder *folder, size_t index, RetroarcError *error)
{
    Member *member = container_member(folder->container, index, error);
    return member != nullptr ? archive_in(folder, member, error) : nullptr;
}

Member *borrow_file(Loans *loans, const Archive *own, const Member *subfolder, const char *name,
                    RetroarcError *error)
{
    Member *member = container_find(
        subfolder != nullptr ? subfolder->folder : own->neighbours->container, name, error);
    if (member != nullptr)
        loans->access = access_to_both(member_access(member), loans->access);
    return member;
}

static void note_archive(Loans *loans, const Archive *own, const Archive *lender)
{
    if (lender != own)
        loans->access = access_to_both(loans->access, origin_access(&lender->top));
}

Archive *borrow_archive(Loans *loans, const Archive *own, const char *name, RetroarcError *error)
{
    Member *member = container_find(own->neighbours->container, name, error);
    Archive *archive = member != nullptr ? archive_in(own->neighbours, member, error) : nullptr;
    if (archive != nullptr ? archive->format != own->format : error->code == EMEDIUMTYPE) {
        error_format(error, ENOENT, "%s is not a file of this game", name);
        return nullptr;
    }
    if (archive == nullptr || !archive_read_index(archive, error))
        return nullptr;
    note_archive(loans, own, archive);
    return archive;
}

static void catalog_fail(Catalog *catalog, const RetroarcError *error)
{
    if (catalog->failure == nullptr || !error_is_passing(catalog->failure))
        catalog->failure = error_keep(error);
}

static void catalog_add(Catalog *catalog, Archive *archive)
{
    RetroarcError error;
    if (!archive_read_index(archive, &error)) {
        catalog_fail(catalog, &error);
        return;
    }
    if (archive->index_failure != nullptr)
        catalog_fail(catalog, archive->index_failure);
    g_ptr_array_add(catalog->archives, archive);
    for (size_t i = 0; i < archive->entries->len; i++) {
        g_autofree char *key = g_ascii_strup(entries_at(archive->entries, i)->name, -1);
        GArray *namesakes = g_tree_lookup(catalog->by_name, key);
        if (namesakes == nullptr) {
            namesakes = g_array_new(FALSE, FALSE, sizeof(FoundEntry));
            g_tree_insert(catalog->by_name, g_steal_pointer(&key), namesakes);
        }
        g_array_append_vals(namesakes, &(FoundEntry){archive, i}, 1);
    }
}

static Catalog *catalog_new(GameFolder *folder, const Format *format)
{
    Catalog *catalog = g_new0(Catalog, 1);
    catalog->by_name = name_map_new((GDestroyNotify)g_array_unref);
    catalog->archives = g_ptr_array_new();
    if (folder->named != nullptr && folder->named->format == format)
        catalog_add(catalog, folder->named);
    RetroarcError error; /* what can never be opened is as good as missing */
    const GPtrArray *names = container_names(folder->container, &error);
    for (size_t i = 0; names != nullptr && i < names->len; i++) {
        Archive *archive = game_folder_archive(folder, i, &error);
        if (archive == nullptr && error_is_passing(&error))
            catalog_fail(catalog, &error);
        if (archive != nullptr && archive != folder->named && archive->format == format)
            catalog_add(catalog, archive);
    }
    return catalog;
}

/* It lasts as long as the folder. */
static const Catalog *catalog_of(Loans *loans, GameFolder *folder, const Format *format)
{
    pthread_mutex_lock(&folder->catalog_lock);
    Catalog *catalog = g_hash_table_lookup(folder->catalogs, format);
    if (catalog == nullptr || (catalog->failure != nullptr && error_is_passing(catalog->failure))) {
        catalog = tree_keep(folder->tree, catalog_new(folder, format), catalog_free);
        g_hash_table_insert(folder->catalogs, (void *)format, catalog);
    }
    pthread_mutex_unlock(&folder->catalog_lock);
    if (catalog->failure != nullptr)
        loans->failure = catalog->failure;
    return catalog;
}

static FoundEntry choose_among(const GArray *namesakes, const Archive *own, EntryTest *is_wanted,
                               void *wish)
{
    FoundEntry chosen = {};
    for (size_t i = 0; namesakes != nullptr && i < namesakes->len; i++) {
        const FoundEntry each = g_array_index(namesakes, FoundEntry, i);
        const bool is_better =
            chosen.archive == nullptr || (each.archive == own && chosen.archive != own);
        if (is_better && (is_wanted == nullptr || is_wanted(each, wish)))
            chosen = each;
    }
    return chosen;
}

FoundEntry borrow_entry(Loans *loans, const Archive *own, const char *name)
{
    g_autofree char *key = g_ascii_strup(name, -1);
    GTree *catalog = catalog_of(loans, own->neighbours, own->format)->by_name;
    const GArray *namesakes = g_tree_lookup(catalog, key);
    const FoundEntry found = choose_among(namesakes, own, nullptr, nullptr);
    if (found.archive != nullptr)
        note_archive(loans, own, found.archive);
    return found;
}

GArray *borrow_entries(Loans *loans, const Archive *own, EntryTest *is_wanted, void *wish)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(FoundEntry));
    GTree *catalog = catalog_of(loans, own->neighbours, own->format)->by_name;
    for (GTreeNode *node = g_tree_node_first(catalog); node != nullptr;
         node = g_tree_node_next(node)) {
        const FoundEntry found = choose_among(g_tree_node_value(node), own, is_wanted, wish);
        if (found.archive != nullptr) {
            note_archive(loans, own, found.archive);
            g_array_append_val(entries, found);
        }
    }
    return entries;
}

GArray *borrow_data_files(Loans *loans, const Archive *own, const Format *format)
{
    GArray *lenders = g_array_new(FALSE, FALSE, sizeof(Lender));
    const GArray *chosen = own->tree->chosen_games;
    for (size_t i = 0; chosen != nullptr && i < chosen->len; i++)
        if (g_array_index(chosen, Lender, i).archive->format == format)
            g_array_append_val(lenders, g_array_index(chosen, Lender, i));
    for (GameFolder *folder = own->neighbours; chosen == nullptr && folder != nullptr;
         folder = folder->outer) {
        const GPtrArray *archives = catalog_of(loans, folder, format)->archives;
        for (size_t i = 0; i < archives->len; i++) {
            Archive *archive = archives->pdata[i];
            g_array_append_vals(lenders, &(Lender){archive, origin_access(&archive->top)}, 1);
        }
    }
    return lenders;
}
