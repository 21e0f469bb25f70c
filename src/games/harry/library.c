#include "games/harry/library.h"

static Asset *asset_of(FoundEntry found)
{
    return &((Assets *)found.archive->state)->all[found.index];
}

Asset *library_find(Library library, AssetKind kind, const char *name)
{
    const FoundEntry found = borrow_entry(library.loans, library.archive, name);
    return found.archive != nullptr && asset_of(found)->kind == kind ? asset_of(found) : nullptr;
}

static bool is_of_kinds(FoundEntry found, void *kinds)
{
    return (asset_of(found)->kind & *(const unsigned *)kinds) != 0;
}

GPtrArray *library_list(Library library, unsigned kinds)
{
    g_autoptr(GArray) entries = borrow_entries(library.loans, library.archive, is_of_kinds, &kinds);
    GPtrArray *assets = g_ptr_array_sized_new(entries->len);
    for (size_t i = 0; i < entries->len; i++)
        g_ptr_array_add(assets, asset_of(g_array_index(entries, FoundEntry, i)));
    return assets;
}

Asset *library_find_tiles(Library library, const Asset *level)
{
    g_autofree char *name = level_tiles_name(level->entry->name);
    return name != nullptr ? library_find(library, ASSET_TILES, name) : nullptr;
}

Asset *library_find_creatures(Library library)
{
    Asset *usual = library_find(library, ASSET_CREATURES, "HARRY.HSB");
    g_autoptr(GPtrArray) all = usual == nullptr ? library_list(library, ASSET_CREATURES) : nullptr;
    return all != nullptr && all->len > 0 ? all->pdata[0] : usual;
}
