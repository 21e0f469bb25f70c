#include "games/harry/library.h"

#include "base/names.h"
#include "games/harry/bank.h"

static void index_assets(Library *library, Assets *assets)
{
    for (Asset *asset = assets->all; asset < assets->all + assets->entries->len; asset++) {
        g_autofree char *key = g_ascii_strup(asset->entry->name, -1);
        if (g_tree_lookup(library->by_name, key) == NULL)
            g_tree_insert(library->by_name, g_steal_pointer(&key), asset);
    }
}

static gboolean collect_level(G_GNUC_UNUSED void *name, void *asset, void *levels)
{
    if (((const Asset *)asset)->kind == ASSET_LEVEL)
        g_ptr_array_add(levels, asset);
    return FALSE;
}

/* Keeps `member` if it is a bank with any of the `wanted` kinds. */
static void consider_neighbour(Library *library, Member *member, unsigned wanted)
{
    uint8_t head[SOURCE_HEAD_SIZE];
    RetroarcError error;
    if (!source_head(member->source, head, &error) || !bank_identify(head))
        return;
    g_autoptr(Entries) entries = entries_new();
    g_autoptr(Problems) problems = problems_new(); /* its damage is for its own tree to tell */
    g_autoptr(Assets) assets =
        assets_open(member->source, library->archive->tree->store, entries, problems, &error);
    const RetroarcError *failure = problems_failure(problems);
    if (failure != NULL || assets == NULL)
        library->failure = failure != NULL ? failure : error_keep(&error);
    if (assets == NULL || !(assets->kinds & wanted))
        return;
    library->access = library->neighbours->len == 0
                          ? member_access(member)
                          : access_to_both(library->access, member_access(member));
    index_assets(library, assets);
    g_ptr_array_add(library->neighbours, g_steal_pointer(&assets));
}

unsigned library_borrowed_kinds(const Library *library)
{
    const unsigned kinds = library->own->kinds;
    return (kinds & ASSET_LEVEL ? ASSET_TILES : 0U) | (kinds & SPRITE_KINDS ? ASSET_LEVEL : 0U) |
           (kinds & ASSET_ICONS ? ASSET_PICTURE : 0U);
}

static void find_neighbours(Library *library)
{
    const unsigned wanted = library_borrowed_kinds(library);
    RetroarcError ignored; /* what cannot be opened is as good as missing */
    Container *folder = library->archive->neighbours;
    const GPtrArray *names = wanted != 0 ? container_names(folder, &ignored) : NULL;
    for (size_t i = 0; names != NULL && i < names->len; i++) {
        Member *member = container_member(folder, i, &ignored);
        if (member != NULL && member->source != NULL &&
            strcmp(member->source->name, library->archive->source->name) != 0)
            consider_neighbour(library, member, wanted);
    }
}

Library *library_open(Archive *archive, RetroarcError *error)
{
    Assets *own = assets_open(archive->source, archive->tree->store, archive->entries,
                              archive->problems, error);
    if (own == NULL)
        return NULL;
    Library *library = g_new(Library, 1);
    *library = (Library){archive,
                         own,
                         g_ptr_array_new_with_free_func((GDestroyNotify)assets_free),
                         .access.mask = ACCESSPERMS,
                         .by_name = name_map_new(NULL),
                         .levels = g_ptr_array_new()};
    index_assets(library, own);
    find_neighbours(library);
    g_tree_foreach(library->by_name, collect_level, library->levels);
    return library;
}

void library_free(void *pointer)
{
    Library *library = pointer;
    g_ptr_array_unref(library->levels);
    g_tree_unref(library->by_name);
    g_ptr_array_unref(library->neighbours);
    assets_free(library->own);
    g_free(library);
}

Asset *library_find(const Library *library, AssetKind kind, const char *name)
{
    g_autofree char *key = g_ascii_strup(name, -1);
    Asset *asset = g_tree_lookup(library->by_name, key);
    return asset != NULL && asset->kind == kind ? asset : NULL;
}

Asset *library_find_tiles(const Library *library, const Asset *level)
{
    g_autofree char *name = level_tiles_name(level->entry->name);
    return name != NULL ? library_find(library, ASSET_TILES, name) : NULL;
}
