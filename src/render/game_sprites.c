#include "render/game_sprites.h"

#include "formats/adventure/vocabulary.h"
#include "render/packing.h"

static void add_tile(Sprite *sprite, char *file_name, const Game *game, const uint32_t *flags,
                     size_t tile)
{
    sprite_add_frame(sprite, file_name, game_tile_pixel_offset(game, tile), TILE_SIDE, TILE_SIDE,
                     (flags[tile] & TILE_TRANSPARENT) != 0);
}

bool character_has_frames(const Game *game, const Character *character)
{
    for (size_t i = 0; character != NULL && i < CHARACTER_FRAMES; i++)
        if (character->frames[i] < game->tile_count)
            return true;
    return false;
}

Sprite *character_sprite(const Game *game, const uint32_t *flags, Colors colors,
                         const Character *character)
{
    Sprite *sprite = sprite_new(game->source, colors);
    for (size_t i = 0; i < CHARACTER_FRAMES; i++) {
        if (character->frames[i] >= game->tile_count)
            continue;
        g_autofree char *pose = character_frame_name(character, i);
        add_tile(sprite, g_strconcat(pose, ".png", NULL), game, flags, character->frames[i]);
    }
    pack_grid(sprite, CHARACTER_SLOTS);
    return sprite;
}

Sprite *tileset_sprite(const Game *game, const uint32_t *flags, Colors colors)
{
    Sprite *sprite = sprite_new(game->source, colors);
    for (size_t tile = 0; tile < game->tile_count; tile++)
        add_tile(sprite, NULL, game, flags, tile);
    /* Near square, since Tiled and graphics cards limit each side. The most tiles just fit. */
    uint32_t columns = 16;
    while ((size_t)columns * columns * 3 < game->tile_count)
        columns *= 2;
    pack_grid(sprite, columns);
    return sprite;
}
