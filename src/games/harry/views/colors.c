/* Chooses a palette for sprites and tiles, which have none: docs/formats/halloween-harry.md. */
#include "games/harry/views/views.h"

/* False if `donor` is nullptr or damaged. A read error hides the right colours, so it is passed on.
 */
static bool borrow(Asset *donor, const char *reason, Colors *colors)
{
    const bool is_loaded = donor != nullptr && asset_load(donor);
    if (!is_loaded && (donor == nullptr || donor->failure == nullptr))
        return false;
    *colors = (Colors){is_loaded ? asset_palette(donor) : nullptr, .origin = donor->entry->name,
                       .reason = reason, .failure = donor->failure};
    return true;
}

/* With `tiles` nullptr, any level will do. */
static bool borrow_from_level(Library library, const Asset *tiles, Colors *colors)
{
    g_autoptr(GPtrArray) levels = library_list(library, ASSET_LEVEL);
    for (size_t i = 0; i < levels->len; i++) {
        Asset *level = levels->pdata[i];
        if ((tiles == nullptr || library_find_tiles(library, level) == tiles) &&
            borrow(level, tiles != nullptr ? "the first level with these tiles" : "the first level",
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

static Colors colors_of(Library library, AssetKind kind, const Asset *asset)
{
    Colors colors = library.archive->tree->chosen_colors;
    if (colors.palette != nullptr)
        return colors;
    if (!(kind == ASSET_TILES && borrow_from_level(library, asset, &colors)) &&
        !(kind == ASSET_ICONS && borrow_from_screen(library, asset, &colors)) &&
        !borrow_from_level(library, nullptr, &colors) && !borrow_from_own_picture(library, &colors))
        colors = colors_grey();
    if (library.loans->failure != nullptr)
        colors.failure = library.loans->failure;
    return colors;
}

/* A level with the creature is better than one with its partner, and one with both is best. */
static int rank_level(const Level *level, const Creature *creature)
{
    int rank = 0;
    for (size_t i = 0; i < level->actors->len; i++) {
        const int type = actor_get(level_actor(level, i), ACTOR_TYPE);
        if (type != EMPTY_SLOT)
            rank |= (type == creature->types[0] || type == creature->types[1] ? 2 : 0) |
                    (type == creature->partner);
    }
    return rank;
}

static Colors best_colors(const GPtrArray *levels, const Creature *creature, Colors colors)
{
    int best = 0;
    for (size_t i = 0; i < levels->len; i++) {
        Asset *level = levels->pdata[i];
        const int rank = asset_load(level) ? rank_level(level->level, creature) : 0;
        if (rank > best)
            borrow(level,
                   rank > 1 ? "a level that has this creature" : "a level that has its maker",
                   &colors);
        best = MAX(best, rank);
    }
    return colors;
}

/* Each level that may give a creature its colours. A read error in one is put in `usual`. */
static GPtrArray *list_levels(Library library, Colors *usual)
{
    if (library.archive->tree->chosen_colors.palette != nullptr)
        return g_ptr_array_new();
    GPtrArray *levels = library_list(library, ASSET_LEVEL);
    for (size_t i = 0; i < levels->len; i++) {
        Asset *level = levels->pdata[i];
        if (!asset_load(level) && level->failure != nullptr)
            usual->failure = level->failure;
    }
    return levels;
}

Colors creature_colors(Library library, const Creature *creature)
{
    Colors usual = colors_of(library, ASSET_CREATURES, nullptr);
    g_autoptr(GPtrArray) levels = list_levels(library, &usual);
    return usual.failure != nullptr ? usual : best_colors(levels, creature, usual);
}

/* Without the table, a frame takes the first level that places it. */
static void color_placed_frames(Sprite *sprite, const GPtrArray *levels)
{
    for (size_t i = levels->len; i-- > 0;) {
        Asset *level = levels->pdata[i];
        for (size_t slot = 0; asset_load(level) && slot < level->level->actors->len; slot++) {
            const uint32_t index = sprite_find_frame(
                sprite, (uint32_t)actor_get(level_actor(level->level, slot), ACTOR_FRAME));
            if (index != NO_FRAME && level_has_slot(level->level, (int64_t)slot + 1))
                borrow(level, "this level places it", &sprite->frame_colors[index]);
        }
    }
}

static void color_creatures(Sprite *sprite, const GPtrArray *levels)
{
    for (const Creature *creature = CREATURES; creature < CREATURES + CREATURE_COUNT; creature++) {
        const Colors colors = best_colors(levels, creature, sprite->colors);
        for (uint32_t number = creature->first; creature->last > 0 && number <= creature->last;
             number++)
            if (sprite_find_frame(sprite, number) != NO_FRAME)
                sprite->frame_colors[sprite_find_frame(sprite, number)] = colors;
    }
}

Sprite *sprite_with_colors(Library library, const Asset *asset, Colors colors)
{
    Sprite *sprite =
        tree_keep(library.archive->tree, g_memdup2(asset->sprite, sizeof(Sprite)), g_free);
    sprite->colors = colors;
    return sprite;
}

Sprite *sprite_as_shown(Library library, const Asset *asset)
{
    Sprite *sprite = sprite_with_colors(library, asset, colors_of(library, asset->kind, asset));
    g_autoptr(GPtrArray) levels =
        asset->kind == ASSET_CREATURES ? list_levels(library, &sprite->colors) : nullptr;
    if (levels == nullptr || levels->len == 0)
        return sprite;
    /* A creature's colours are right only in its own levels. */
    sprite->frame_colors =
        tree_keep(library.archive->tree, g_new(Colors, sprite->frames->len), g_free);
    for (size_t i = 0; i < sprite->frames->len; i++)
        sprite->frame_colors[i] = sprite->colors;
    (asset->has_creatures ? color_creatures : color_placed_frames)(sprite, levels);
    sprite->colors.reason = "each frame names its own";
    return sprite;
}

bool colors_are_missing(Library library)
{
    const unsigned kinds = library_own(library)->kinds;
    if (library.archive->tree->chosen_colors.palette != nullptr || kinds & ASSET_PICTURE ||
        !(kinds & SPRITE_KINDS))
        return false;
    g_autoptr(GPtrArray) levels = library_list(library, ASSET_LEVEL);
    return levels->len == 0;
}
