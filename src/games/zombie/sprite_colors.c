/* An SPR has no palette; this picks the one that it was most likely drawn in. */
#include "games/zombie/sb0.h"

#include "base/names.h"

#define MAIN_ARCHIVE "GFX.SB0"
#define MAIN_PICTURE "ANI1.RAW"

/* No clean name holds it, so a key that ends with it matches only a whole stem. */
#define END_OF_STEM "/"

enum { SHORTEST_PREFIX = 4 };

static bool load_palette(const void *hsi, Palette *palette, RetroarcError *error)
{
    return hsi_read_palette(hsi, palette, error);
}

static Colors colors_of(const Image *image, const char *reason)
{
    return (Colors){.load = load_palette,
                    .subject = &image->hsi,
                    .origin = image->entry_name,
                    .reason = reason,
                    .failure = image->failure};
}

static char *stem_key(const char *stem)
{
    g_autofree char *folded = g_utf8_casefold(stem, -1);
    return g_strconcat(folded, END_OF_STEM, nullptr);
}

/* Drops the last letter; false once too few are left. */
static bool shorten(char *key)
{
    *g_utf8_prev_char(key + strlen(key)) = '\0';
    return g_utf8_strlen(key, -1) >= SHORTEST_PREFIX;
}

/* Maps each stem, and each of its prefixes, to the earliest paletted picture that has it. */
static GTree *index_prefixes(const GArray *images)
{
    GTree *prefixes = name_map_new(nullptr);
    for (size_t i = 0; i < images->len; i++) {
        Image *image = &g_array_index(images, Image, i);
        if (!image_has_palette(image))
            continue;
        g_autofree char *stem = name_clean_stem(image->entry_name);
        g_autofree char *key = stem_key(stem);
        for (bool more = true; more && g_tree_lookup(prefixes, key) == nullptr; more = shorten(key))
            g_tree_insert(prefixes, g_strdup(key), image);
    }
    return prefixes;
}

static bool match_by_name(GTree *prefixes, Sprite *sprite)
{
    g_autofree char *key = stem_key(sprite->stem);
    const char *reason = "same name";
    do {
        const Image *image = g_tree_lookup(prefixes, key);
        if (image != nullptr) {
            sprite->colors = colors_of(image, reason);
            return true;
        }
        reason = "similar name";
    } while (shorten(key));
    return false;
}

static const Image *find_paletted(const GArray *images, const char *name)
{
    for (size_t i = 0; i < images->len; i++) {
        const Image *image = &g_array_index(images, Image, i);
        if (image_has_palette(image) &&
            (name == nullptr || g_ascii_strcasecmp(image->entry_name, name) == 0))
            return image;
    }
    return nullptr;
}

static const Palette *borrow_main_palette(Loans *loans, const Archive *archive,
                                          RetroarcError *error)
{
    Archive *lender = borrow_archive(loans, archive, MAIN_ARCHIVE, error);
    Palette palette;
    if (lender == nullptr || archive_find_palette(lender, MAIN_PICTURE, &palette, error) == nullptr)
        return nullptr;
    return tree_keep(archive->tree, g_memdup2(&palette, sizeof palette), g_free);
}

/* With no `origin` if there is none. */
static Colors choose_default(Loans *loans, const Archive *archive, const GArray *images)
{
    const Image *main_picture = find_paletted(images, MAIN_PICTURE);
    if (main_picture != nullptr)
        return colors_of(main_picture, "the game's main palette");
    RetroarcError error;
    const Palette *borrowed = borrow_main_palette(loans, archive, &error);
    if (borrowed != nullptr)
        return (Colors){borrowed, .origin = MAIN_ARCHIVE "/" MAIN_PICTURE,
                        .reason = "the game's main palette"};
    if (error_is_read_failure(&error) || error.code == EBADMSG)
        return (Colors){.origin = MAIN_ARCHIVE, .failure = error_keep(&error)};
    const Image *first_picture = find_paletted(images, nullptr);
    return first_picture != nullptr ? colors_of(first_picture, "the archive's first picture")
                                    : (Colors){};
}

void sprite_colors_assign(Loans *loans, const Archive *archive, const GPtrArray *sprites,
                          const GArray *images)
{
    Colors rest = archive->tree->chosen_colors;
    const bool is_chosen = rest.palette != nullptr;
    g_autoptr(GTree) prefixes = is_chosen ? nullptr : index_prefixes(images);
    for (size_t i = 0; i < sprites->len; i++) {
        Sprite *sprite = sprites->pdata[i];
        if (is_chosen || !match_by_name(prefixes, sprite)) {
            if (rest.origin == nullptr)
                rest = choose_default(loans, archive, images);
            if (rest.origin == nullptr)
                rest = colors_grey();
            sprite->colors = rest;
        }
    }
}

bool sprite_colors_are_missing(const Archive *archive, const GArray *images)
{
    Loans loans = loans_new(archive->tree);
    return archive->tree->chosen_colors.palette == nullptr &&
           find_paletted(images, nullptr) == nullptr &&
           choose_default(&loans, archive, images).origin == nullptr;
}
