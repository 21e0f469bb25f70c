#include "games/zombie/sprite_colors.h"

#include "base/names.h"
#include "games/zombie/palette_search.h"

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
    return g_strconcat(folded, END_OF_STEM, NULL);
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
    GTree *prefixes = name_map_new(NULL);
    for (size_t i = 0; i < images->len; i++) {
        Image *image = &g_array_index(images, Image, i);
        if (!image_has_palette(image))
            continue;
        g_autofree char *stem = name_clean_stem(image->entry_name);
        g_autofree char *key = stem_key(stem);
        for (bool more = true; more && g_tree_lookup(prefixes, key) == NULL; more = shorten(key))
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
        if (image != NULL) {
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
            (name == NULL || g_ascii_strcasecmp(image->entry_name, name) == 0))
            return image;
    }
    return NULL;
}

static bool borrow_main_palette(Container *neighbours, BorrowedPalette *borrowed,
                                RetroarcError *error)
{
    Member *member = container_find(neighbours, MAIN_ARCHIVE, error);
    if (member == NULL || member->source == NULL)
        return false;
    g_autofree char *name =
        zombie_find_palette(member->source, MAIN_PICTURE, &borrowed->palette, error);
    if (name == NULL || !source_verify(member->source, error))
        return false;
    borrowed->access = member_access(member);
    return true;
}

static bool choose_default(const Archive *archive, const GArray *images, BorrowedPalette *borrowed,
                           Colors *colors)
{
    RetroarcError error;
    Palette *spare = &borrowed->palette;
    const Image *main_picture = find_paletted(images, MAIN_PICTURE);
    const Image *first_picture = find_paletted(images, NULL);
    if (main_picture != NULL) {
        *colors = colors_of(main_picture, "the game's main palette");
    } else if (borrow_main_palette(archive->neighbours, borrowed, &error)) {
        *colors = (Colors){spare, .origin = MAIN_ARCHIVE "/" MAIN_PICTURE,
                           .reason = "the game's main palette"};
    } else if (error_is_read_failure(&error) || error.code == EBADMSG) {
        *colors = (Colors){.origin = MAIN_ARCHIVE, .failure = error_keep(&error)};
    } else if (first_picture != NULL) {
        *colors = colors_of(first_picture, "the archive's first picture");
    } else {
        *colors = colors_grey();
        return false;
    }
    return true;
}

bool sprite_colors_assign(const Archive *archive, const GPtrArray *sprites, const GArray *images,
                          BorrowedPalette *spare)
{
    const Retroarc *tree = archive->tree;
    const bool chosen = tree->chosen_colors.palette != NULL;
    g_autoptr(GTree) prefixes = chosen || sprites->len == 0 ? NULL : index_prefixes(images);
    Colors rest = tree->chosen_colors;
    bool colorful = true;
    for (size_t i = 0; i < sprites->len; i++) {
        Sprite *sprite = sprites->pdata[i];
        if (!chosen && match_by_name(prefixes, sprite))
            continue;
        if (rest.origin == NULL)
            colorful = choose_default(archive, images, spare, &rest);
        sprite->colors = rest;
    }
    return colorful;
}
