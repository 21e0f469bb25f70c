#include "games/harry/colors.h"

#include "base/names.h"
#include "games/harry/creature_colors.h"

/* False if `donor` is NULL or damaged. A read error hides the right colours, so it is passed on. */
static bool borrow(Asset *donor, const char *reason, Colors *colors)
{
    const bool is_loaded = donor != NULL && asset_load(donor);
    if (!is_loaded && (donor == NULL || donor->failure == NULL))
        return false;
    *colors = (Colors){is_loaded ? asset_palette(donor) : NULL, .origin = donor->entry->name,
                       .reason = reason, .failure = donor->failure};
    return true;
}

/* With `tiles` NULL, any level will do. */
static bool borrow_from_level(const Library *library, const Asset *tiles, Colors *colors)
{
    for (size_t i = 0; i < library->levels->len; i++) {
        Asset *level = library->levels->pdata[i];
        if ((tiles == NULL || library_find_tiles(library, level) == tiles) &&
            borrow(level, tiles != NULL ? "the first level with these tiles" : "the first level",
                   colors))
            return true;
    }
    return false;
}

static bool borrow_from_own_picture(const Library *library, Colors *colors)
{
    for (size_t i = 0; i < library->own->entries->len; i++)
        if (library->own->all[i].kind == ASSET_PICTURE &&
            borrow(&library->own->all[i], "the archive's first picture", colors))
            return true;
    return false;
}

/* No file says which screen shows these; each was seen in the running game. */
static bool borrow_from_screen(const Library *library, const Asset *icons, Colors *colors)
{
    static const char *const SCREENS[][2] = {
        {"CONTDIG.ICO", "CONT3.PCX"},     {"FACES.ICO", "HARRY1.PCX"},
        {"HARRY1.JFT", "HARRY1.PCX"},     {"CHAR8.JFT", "HELP.PCX"},
        {"CHAR12.JFT", "HELP.PCX"},       {"TOP5.BBK", "STARS.PCX"},
        {"CREDIES.BBK", "ALIEN-8.PCX"},   {"CREDIES.BBK", "CREDSCR.PCX"},
        {"EOLDIGIT.BBK", "ELEVATOR.PCX"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SCREENS); i++)
        if (g_ascii_strcasecmp(icons->entry->name, SCREENS[i][0]) == 0 &&
            borrow(library_find(library, ASSET_PICTURE, SCREENS[i][1]), "the screen that shows it",
                   colors))
            return true;
    return false;
}

void colors_assign(const Library *library, const Asset *asset)
{
    Colors *colors = &asset->sprite->colors;
    *colors = library->archive->tree->chosen_colors;
    if (colors->palette != NULL)
        return;
    if (!(asset->kind == ASSET_TILES && borrow_from_level(library, asset, colors)) &&
        !(asset->kind == ASSET_ICONS && borrow_from_screen(library, asset, colors)) &&
        !borrow_from_level(library, NULL, colors) && !borrow_from_own_picture(library, colors))
        *colors = colors_grey();
    if (asset->kind == ASSET_CREATURES)
        creature_colors_assign(library, asset->sprite);
    if (library->failure != NULL)
        colors->failure = library->failure;
}

bool colors_are_missing(const Library *library)
{
    return library->archive->tree->chosen_colors.palette == NULL && library->levels->len == 0 &&
           !(library->own->kinds & ASSET_PICTURE) && library->own->kinds & SPRITE_KINDS;
}

char *harry_find_palette(const Source *source, const char *wanted, Palette *palette,
                         RetroarcError *error)
{
    g_autoptr(Store) store = store_new();
    g_autoptr(Entries) entries = entries_new();
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Assets) assets = assets_open(source, store, entries, problems, error);
    if (assets == NULL)
        return NULL;
    error_format(error, ENOENT, "%s: there is no such level or picture in it", source->path);
    for (Asset *asset = assets->all; wanted != NULL && asset < assets->all + entries->len;
         asset++) {
        if (!(asset->kind & (ASSET_PICTURE | ASSET_LEVEL)) ||
            !name_is_called(asset->entry->name, wanted))
            continue;
        if (asset_load(asset)) {
            *palette = *asset_palette(asset);
            return g_strdup(asset->entry->name);
        }
        error_format(error, asset->failure != NULL ? EIO : EINVAL, "%s: no palette to take: %s",
                     asset->source->path,
                     asset->problems->len > 0 ? problems_at(asset->problems, 0)->message
                                              : "it is cut short");
    }
    return NULL;
}
