/* Chooses a palette for sprites and tiles, which have none: docs/formats/halloween-harry.md. */
#include "games/harry/library.h"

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
static bool borrow_from_level(Library library, const Asset *tiles, Colors *colors)
{
    g_autoptr(GPtrArray) levels = library_list(library, ASSET_LEVEL);
    for (size_t i = 0; i < levels->len; i++) {
        Asset *level = levels->pdata[i];
        if ((tiles == NULL || library_find_tiles(library, level) == tiles) &&
            borrow(level, tiles != NULL ? "the first level with these tiles" : "the first level",
                   colors))
            return true;
    }
    return false;
}

static bool borrow_from_own_picture(Library library, Colors *colors)
{
    for (size_t i = 0; i < library_own(library)->entries->len; i++)
        if (library_own(library)->all[i].kind == ASSET_PICTURE &&
            borrow(&library_own(library)->all[i], "the archive's first picture", colors))
            return true;
    return false;
}

/* No file says which screen shows these; each was seen in the running game. */
static bool borrow_from_screen(Library library, const Asset *icons, Colors *colors)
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

void colors_assign(Library library, const Asset *asset)
{
    Colors *colors = &asset->sprite->colors;
    *colors = library.archive->tree->chosen_colors;
    if (colors->palette != NULL)
        return;
    if (!(asset->kind == ASSET_TILES && borrow_from_level(library, asset, colors)) &&
        !(asset->kind == ASSET_ICONS && borrow_from_screen(library, asset, colors)) &&
        !borrow_from_level(library, NULL, colors) && !borrow_from_own_picture(library, colors))
        *colors = colors_grey();
    if (asset->kind == ASSET_CREATURES)
        creature_colors_assign(library, asset->sprite);
    if (library.loans->failure != NULL)
        colors->failure = library.loans->failure;
}

bool colors_are_missing(Library library)
{
    const unsigned kinds = library_own(library)->kinds;
    if (library.archive->tree->chosen_colors.palette != NULL || kinds & ASSET_PICTURE ||
        !(kinds & SPRITE_KINDS))
        return false;
    g_autoptr(GPtrArray) levels = library_list(library, ASSET_LEVEL);
    return levels->len == 0;
}
