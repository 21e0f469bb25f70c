/* Halloween Harry: a bank, or a lone picture, level or file of frames as an archive of one entry.
 */
#include "base/limits.h"
#include "base/text.h"
#include "formats/sheets/frame_scan.h"
#include "games/harry/edit/edit.h"
#include "games/harry/model/bank.h"
#include "games/harry/views/views.h"

#define TITLE "Halloween Harry"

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
    if (bank_identify(probe->head) || level_identify(probe->head))
        return true;
    if (pcx_identify(probe->head))
        return pcx_has_one_plane(probe->source);
    if (asset_kind_by_name(name) == ASSET_ICONS)
        return text_has_extension(name, ".ico") ? is_our_icon_file(probe) : probe->source->size > 0;
    return asset_kind_by_name(name) == ASSET_CREATURES && probe->source->size > 0;
}

static void note_missing_tiles(Library library, Problems *problems)
{
    g_autoptr(GString) levels = g_string_new(nullptr);
    for (size_t i = 0; i < library_own(library)->entries->len; i++) {
        const Asset *asset = &library_own(library)->all[i];
        if (asset->kind == ASSET_LEVEL && library_find_tiles(library, asset) == nullptr)
            g_string_append_printf(levels, "%s%s", levels->len > 0 ? ", " : "", asset->stem);
    }
    g_autofree char *note =
        g_strdup_printf("no bank in this folder has the tiles (MISSIONn.CHR) "
                        "for %s, so there are no pictures of them, and their maps have stand-ins",
                        levels->str);
    if (levels->len > 0 && library.loans->failure == nullptr)
        problems_add_note(problems, note);
}

static const char *lone_kind(AssetKind kind)
{
    return kind == ASSET_CREATURES ? "hsb"
           : kind == ASSET_PICTURE ? "pcx"
           : kind == ASSET_LEVEL   ? "gmf"
                                   : "icons";
}

static bool read_index(Archive *archive, RetroarcError *error)
{
    Assets *assets = assets_open(archive->source, archive->tree->store, archive->entries,
                                 archive->problems, error);
    if (assets == nullptr)
        return false;
    archive->state = assets;
    archive->kind = assets->is_bank ? "bank" : lone_kind(assets->all[0].kind);
    /* Any game of the time may have had one. */
    archive->title = !assets->is_bank && assets->kinds == ASSET_PICTURE ? nullptr : TITLE;
    folders_name_assets(assets);
    return true;
}

static void note_what_is_missing(Archive *archive)
{
    Loans loans = loans_new(archive->tree);
    const Library library = {archive, &loans};
    note_missing_tiles(library, archive->problems);
    if (colors_are_missing(library))
        problems_add_note(archive->problems, GREY_NOTE);
}

/* The kinds of asset that these take their tiles or colours from. */
static unsigned borrowed_kinds(unsigned kinds)
{
    return (kinds & ASSET_LEVEL ? ASSET_TILES | ASSET_CREATURES : 0U) |
           (kinds & SPRITE_KINDS ? ASSET_LEVEL : 0U) | (kinds & ASSET_ICONS ? ASSET_PICTURE : 0U);
}

/* Another bank's damage is not this file's, but it changes what this one shows. */
static void note_damaged_neighbours(Library library, Problems *problems)
{
    const Assets *own = library_own(library);
    if (borrowed_kinds(own->kinds) == 0)
        return;
    g_autoptr(GPtrArray) used = library_list(library, borrowed_kinds(own->kinds));
    const bool may_be_named = loans_are_public(library.loans, library.archive->tree);
    for (size_t i = 0; i < used->len; i++) {
        Asset *asset = used->pdata[i];
        if (asset->owner == own ||
            (asset_load(asset) && asset->problems->len == 0 && !asset->entry->cut))
            continue;
        g_autofree char *note = g_strdup_printf(
            "%s in the bank beside this file is damaged, so %s",
            may_be_named ? asset->entry->name : "an entry",
            asset->kind & SPRITE_KINDS ? "pictures of its levels are missing or have gaps"
                                       : "some colours may be wrong");
        problems_add_note(problems, note);
    }
}

static void inspect(const Archive *archive, Problems *problems)
{
    const Assets *own = archive->state;
    Loans loans = loans_new(archive->tree);
    note_damaged_neighbours((Library){archive, &loans}, problems);
    assets_load(own, own->kinds);
    for (const Asset *asset = own->all; asset < own->all + own->entries->len; asset++) {
        const RetroarcError *failure = asset->failure;
        if (failure != nullptr)
            problems_add_failure(problems, failure);
        else
            problems_add_all(problems, asset->problems);
    }
}

static bool read_palette(const Archive *archive, size_t entry, Palette *palette,
                         RetroarcError *error)
{
    Asset *asset = &((Assets *)archive->state)->all[entry];
    if (!(asset->kind & (ASSET_PICTURE | ASSET_LEVEL)))
        return FAIL(error, ENOENT, "%s: not a level or picture", asset->source->path);
    const bool is_loaded = asset_load(asset);
    const RetroarcError *failure = asset->failure;
    if (failure != nullptr)
        return FAIL_WITH(error, failure);
    if (!is_loaded)
        return FAIL(error, EINVAL, "%s: no palette to take: %s", asset->source->path,
                    asset->problems->len > 0 ? problems_at(asset->problems, 0)->message
                                             : "it is cut short");
    *palette = *asset_palette(asset);
    return true;
}

/* Not .BNK, which is also what many other games call their instruments. */
static const char *title_of(const char *name)
{
    return text_has_any_extension(name, (const char *[]){".-0", ".hsb", nullptr}) ? TITLE : nullptr;
}

const Format HARRY_FORMAT = {
    .description = "Halloween Harry banks (such as HARRY.-0), sprites, levels and PCX pictures",
    .extensions = (const char *const[]){".-0", ".bnk", ".hsb", ".bbk", ".jft", ".pcx", ".pcc",
                                        ".gmf", nullptr},
    .identify = identify,
    .read_index = read_index,
    .fill = folders_add,
    .free_state = (GDestroyNotify)assets_free,
    .note_what_is_missing = note_what_is_missing,
    .inspect = inspect,
    .read_palette = read_palette,
    .packer = &HARRY_PACKER,
    .title_of = title_of,
    .own_names = (const char *const[]){"HARRY.-0", "HARRY.HSB", nullptr},
    .is_in_several_files = true,
    .cover = "images/PRE2.png",
    .gallery_script = HARRY_GALLERY_SCRIPT,
    .gallery_facts = gallery_facts,
};
