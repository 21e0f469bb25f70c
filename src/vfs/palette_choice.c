/* The palette option. */
#include "vfs/survey.h"

#include "base/limits.h"
#include "base/names.h"
#include "base/text.h"
#include "formats/gpl.h"
#include "io/access/guard.h"
#include "io/disk/disk.h"
#include "vfs/game_folder.h"

#include <unistd.h>

typedef struct {
    const char *wanted;
    Palette *palette;
    const char *found;
    RetroarcError first_error; /* ENOENT until an archive fails in some other way */
} Search;

static bool has_palette(Archive *archive, void *context)
{
    Search *search = context;
    RetroarcError error;
    search->found = archive_find_palette(archive, search->wanted, search->palette, &error);
    if (search->found == nullptr && search->first_error.code == ENOENT)
        search->first_error = error;
    return search->found != nullptr;
}

static bool is_first_with_palette(FoundEntry found, void *context)
{
    Search *search = context;
    return search->found == nullptr &&
           name_is_called(entries_at(found.archive->entries, found.index)->name, search->wanted) &&
           has_palette(found.archive, search);
}

/* A file that is mounted alone may have its colours in another of the game's, beside it. */
static bool search_neighbours(Retroarc *tree, Search *search)
{
    const Archive *archive = archive_of(retroarc_node(tree, RETROARC_ROOT_INODE));
    if (archive == nullptr || archive->format->read_palette == nullptr)
        return false;
    Loans loans = loans_new(tree);
    g_array_unref(borrow_entries(&loans, archive, is_first_with_palette, search));
    tree->chosen_access = loans.access;
    return search->found != nullptr;
}

static bool read_gpl(const Source *source, Palette *palette, RetroarcError *error)
{
    if (source->size > LIMIT_PALETTE_FILE_BYTES)
        return FAIL(error, EINVAL, "%s: not a palette: it is past the limit of %d bytes",
                    source->path, LIMIT_PALETTE_FILE_BYTES);
    g_autoptr(Blob) text = source_load(source, source_whole(source), error);
    return text != nullptr && gpl_parse(text, source->path, palette, error);
}

static bool read_file(Retroarc *tree, const RetroarcOptions *options, Search *search,
                      RetroarcError *error)
{
    struct stat status;
    Source *source = tree_keep(tree, disk_file_open(&tree->disk, options->palette, &status, error),
                               (GDestroyNotify)source_free);
    if (source == nullptr && error->code == ENOENT && search->first_error.code == EINVAL)
        return FAIL_WITH(error, &search->first_error);
    if (source == nullptr && error->code == ENOENT)
        return FAIL(error, EINVAL,
                    "palette '%s' is neither a picture in the archive nor a file%s%s",
                    options->palette, search->first_error.code != ENOENT ? "; " : "",
                    search->first_error.code != ENOENT ? search->first_error.message : "");
    if (source == nullptr)
        return false;
    tree->chosen_access = entrance_access(options->palette, &status, options, nullptr).whole;
    search->found = tree_keep(tree, g_path_get_basename(search->wanted), g_free);
    Archive *archive =
        archive_open(tree, tree_member(tree, (Member){.source = source}), nullptr, error);
    if (archive == nullptr || archive->format->read_palette == nullptr)
        return read_gpl(source, search->palette, error);
    const char *name = archive_find_palette(archive, nullptr, search->palette, error);
    if (name == nullptr && error->code == ENOENT)
        return FAIL(error, EINVAL, "%s: not a palette: name one of its pictures instead",
                    source->path);
    return name != nullptr;
}

bool palette_choose(Retroarc *tree, const RetroarcOptions *options, RetroarcError *error)
{
    const char *wanted = tree_keep(tree, g_utf8_make_valid(options->palette, -1), g_free);
    Search search = {
        wanted, tree_keep(tree, g_new0(Palette, 1), g_free), nullptr, {.code = ENOENT}};
    /* Set now, since the search may open a saved game, and with it the data file that takes these.
     */
    tree->chosen_colors =
        (Colors){search.palette, .origin = wanted, .reason = "named by the palette option"};
    /* What can only be a file is not worth reading a whole collection for. */
    const bool is_path = (strchr(wanted, '/') != nullptr || text_has_extension(wanted, ".gpl")) &&
                         access(options->palette, F_OK) == 0;
    const Archive *archive = is_path ? nullptr : survey_find(tree, has_palette, &search);
    if (archive != nullptr && archive->top_folder->parent != archive->top_folder)
        tree->chosen_access = survey_access(archive);
    const bool found = archive != nullptr ||
                       (access(options->palette, F_OK) != 0 && search_neighbours(tree, &search)) ||
                       read_file(tree, options, &search, error);
    tree->chosen_colors.origin = search.found;
    return found;
}
