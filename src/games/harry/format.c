/* Halloween Harry: a bank, or a lone file of frames as an archive of one entry. */
#include "base/limits.h"
#include "base/text.h"
#include "formats/sheets/frame_scan.h"
#include "games/harry/bank.h"
#include "games/harry/colors.h"
#include "games/harry/folders.h"

/* Windows icons have the same extension, and start with a width of 0. */
static bool is_our_icon_file(const Probe *probe)
{
    if (probe->head[0] + probe->head[1] == 0)
        return false;
    FrameScan scan;
    FrameBudget budget = LIMIT_FRAMES_PER_SPRITE;
    frame_scan(probe->source, source_whole(probe->source), FRAME_HEADER_SHORT, &budget, &scan);
    g_array_unref(scan.frames);
    return scan.stop == probe->source->size;
}

static bool identify(const Probe *probe)
{
    const char *name = probe->source->name;
    if (bank_identify(probe->head))
        return true;
    if (asset_kind_by_name(name) == ASSET_ICONS)
        return text_has_extension(name, ".ico") ? is_our_icon_file(probe) : probe->source->size > 0;
    return asset_kind_by_name(name) == ASSET_CREATURES && probe->source->size > 0;
}

static void note_missing_tiles(const Library *library, Problems *problems)
{
    g_autoptr(GString) levels = g_string_new(NULL);
    for (size_t i = 0; i < library->own->entries->len; i++) {
        const Asset *asset = &library->own->all[i];
        if (asset->kind == ASSET_LEVEL && library_find_tiles(library, asset) == NULL)
            g_string_append_printf(levels, "%s%s", levels->len > 0 ? ", " : "", asset->stem);
    }
    g_autofree char *note =
        g_strdup_printf("no bank in this folder has the tiles (MISSIONn.CHR) "
                        "for %s, so there are no pictures of them, and their maps have stand-ins",
                        levels->str);
    if (levels->len > 0 && library->failure == NULL)
        problems_add_note(problems, note);
}

static bool load(Archive *archive, RetroarcError *error)
{
    Library *library = library_open(archive, error);
    if (library == NULL)
        return false;
    archive->state = library;
    archive->title = "Halloween Harry";
    archive->kind = library->own->is_bank                   ? "bank"
                    : library->own->kinds & ASSET_CREATURES ? "hsb"
                                                            : "icons";
    folders_name_assets(library);
    note_missing_tiles(library, archive->problems);
    if (colors_are_missing(library))
        problems_add_note(archive->problems, GREY_NOTE);
    return true;
}

/* Another bank's damage is not this file's, but it changes what this one shows. */
static void note_damaged_neighbours(const Library *library, Problems *problems)
{
    const unsigned used = library_borrowed_kinds(library);
    for (size_t i = 0; i < library->neighbours->len; i++) {
        const Assets *bank = library->neighbours->pdata[i];
        assets_load(bank, used);
        for (Asset *asset = bank->all; asset < bank->all + bank->entries->len; asset++) {
            if (!(asset->kind & used) ||
                (asset_load(asset) && asset->problems->len == 0 && !asset->entry->cut))
                continue;
            g_autofree char *note = g_strdup_printf(
                "%s in the bank beside this file is damaged, so %s", asset->entry->name,
                asset->kind == ASSET_TILES ? "pictures of its levels are missing or have gaps"
                                           : "some colours may be wrong");
            problems_add_note(problems, note);
        }
    }
}

static void inspect(const Archive *archive, Problems *problems)
{
    const Library *library = archive->state;
    const Assets *own = library->own;
    note_damaged_neighbours(library, problems);
    assets_load(own, own->kinds);
    for (const Asset *asset = own->all; asset < own->all + own->entries->len; asset++)
        problems_add_all(problems, asset->problems);
}

const Format HARRY_FORMAT = {
    .description = "Halloween Harry banks (such as HARRY.-0) and sprites",
    .extensions = (const char *const[]){".-0", ".bnk", ".hsb", ".bbk", ".jft", NULL},
    .identify = identify,
    .load = load,
    .fill = folders_add,
    .free_state = library_free,
    .inspect = inspect,
    .find_palette = harry_find_palette,
};
