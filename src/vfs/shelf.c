#include "vfs/shelf.h"

#include "base/names.h"
#include "formats/json.h"
#include "io/packages/package.h"
#include "vfs/archive.h"

enum { MOST_PARTS = 40 };

typedef struct {
    const Format *const *formats;
    json_t *games;
} Shelf;

/* What one folder holds. */
typedef struct {
    const char *path;  /* empty, or ending with a slash */
    GHashTable *split; /* by Format: the record of its game */
} Place;

static json_t *split_game(const Place *folder, const Format *format)
{
    return g_hash_table_lookup(folder->split, format);
}

/* Of a game of several files, only a larger one than those so far is of interest. */
static bool is_of_interest(const Place *folder, const Format *format, const Source *file)
{
    return file->size > (uint64_t)json_integer_at(split_game(folder, format), "size");
}

static void add_game(Shelf *shelf, const Place *folder, const Format *format, const char *title,
                     const char *name, const Source *file)
{
    json_t *game = split_game(folder, format);
    if (game == nullptr) {
        game = json_pack("{s:s, s:s, s:b}", "title", title, "folder", folder->path, "is_split",
                         format->is_in_several_files);
        json_array_append_new(shelf->games, game);
    }
    if (format->is_in_several_files)
        g_hash_table_insert(folder->split, (void *)format, game);
    json_object_set_new(game, "file", json_string(name));
    json_object_set_new(game, "size", json_integer((json_int_t)file->size));
}

/* Many programs use these extensions, so any name but the game's own needs its first bytes too. */
static bool is_file_of(const Shelf *shelf, const Format *format, const Source *file)
{
    for (const char *const *name = format->own_names; *name != nullptr; name++)
        if (g_ascii_strcasecmp(*name, file->name) == 0)
            return true;
    return !file->is_in_solid &&
           format_identify(shelf->formats, file, &(RetroarcError){}) == format;
}

static void examine_member(Shelf *shelf, const Place *folder, const char *name, const Source *file)
{
    for (const Format *const *format = shelf->formats; *format != nullptr; format++) {
        const char *title = (*format)->title_of != nullptr ? (*format)->title_of(name) : nullptr;
        if (title != nullptr && is_of_interest(folder, *format, file) &&
            is_file_of(shelf, *format, file))
            add_game(shelf, folder, *format, title, name, file);
    }
}

/* Not through the tree, whose listing would read the start of every member. */
static void search_package(Shelf *shelf, Container *container, const char *path)
{
    RetroarcError ignored; /* the package's own page tells of it */
    g_autoptr(GHashTable) split = g_hash_table_new(nullptr, nullptr);
    const GPtrArray *names = container_names(container, &ignored);
    for (size_t i = 0; names != nullptr && i < names->len; i++) {
        const Member *member = container_member(container, i, &ignored);
        if (member == nullptr)
            continue;
        g_autofree char *name = name_clean(names->pdata[i]);
        g_autofree char *inner = g_strconcat(path, name, "/", nullptr);
        if (member->source != nullptr)
            examine_member(shelf, &(Place){path, split}, name, member->source);
        else
            search_package(shelf, member->folder, inner);
    }
}

static void add_archive(Shelf *shelf, const Place *folder, const char *name, Archive *archive)
{
    const char *title =
        archive->format->title_of != nullptr ? archive->format->title_of(name) : nullptr;
    const bool is_renamed = title == nullptr && !format_suggested_by(shelf->formats, name);
    if (is_renamed && !archive->source->is_compressed &&
        archive_read_index(archive, &(RetroarcError){}))
        title = archive->title;
    if (title != nullptr && is_of_interest(folder, archive->format, archive->source))
        add_game(shelf, folder, archive->format, title, name, archive->source);
}

static void add_parts(const Place *folder, RetroarcListing listing, GString *scripts)
{
    for (size_t i = 0; i < listing.count; i++) {
        const Archive *archive = archive_of(listing.entries[i].node);
        json_t *game = archive != nullptr ? split_game(folder, archive->format) : nullptr;
        if (game != nullptr && json_object_get(game, "parts") == nullptr) {
            json_object_set_new(game, "parts", json_array());
            if (archive->format->gallery_script != nullptr)
                g_string_append(scripts, (const char *)archive->format->gallery_script);
        }
        if (game != nullptr && json_array_size(json_object_get(game, "parts")) < MOST_PARTS)
            json_array_append_new(json_object_get(game, "parts"),
                                  json_string(listing.entries[i].name));
    }
}

json_t *shelf_describe(RetroarcNode *collection, GString *scripts)
{
    Shelf shelf = {collection->origin->tree->formats, json_array()};
    json_t *subfolders = json_array();
    RetroarcListing listing = {};
    retroarc_list(collection, &listing, &(RetroarcError){});
    g_autoptr(GHashTable) split = g_hash_table_new(nullptr, nullptr);
    const Place folder = {"", split};
    for (const RetroarcEntry *entry = listing.entries; entry < listing.entries + listing.count;
         entry++) {
        if (!retroarc_is_folder(entry->node))
            continue;
        Archive *archive = archive_of(entry->node);
        Container *inner = archive == nullptr ? entry->node->origin->member->folder : nullptr;
        g_autofree char *path = g_strconcat(entry->name, "/", nullptr);
        if (archive == nullptr && inner->is_on_disk)
            json_append(&subfolders, json_string(path));
        else if (!access_is_as_public(node_access(entry->node), origin_access(collection->origin)))
            continue;
        else if (archive != nullptr)
            add_archive(&shelf, &folder, entry->name, archive);
        else if (inner->source == nullptr || !package_is_sealed(inner->source))
            search_package(&shelf, inner, path);
    }
    add_parts(&folder, listing, scripts);
    return json_pack("{s:o, s:o}", "games", shelf.games, "subfolders", subfolders);
}
