#include "games/adventure/sprites.h"

#include "export/packing.h"
#include "games/adventure/vocabulary.h"

static void add_tile(Sprite *sprite, char *file_name, const Game *game, size_t tile)
{
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    const bool transparent = (game_tile_flags(&reader, tile) & TILE_TRANSPARENT) != 0;
    sprite_add_frame(sprite, file_name, game_tile_pixel_offset(game, tile), TILE_SIDE, TILE_SIDE,
                     transparent)
        ->failure = reader.failed ? g_intern_string(error.message) : NULL;
}

bool character_has_sprite(const Game *game, int id)
{
    RetroarcError ignored;
    Reader reader = reader_of(game, &ignored);
    Character character;
    const bool exists = game_character(&reader, id, &character);
    for (size_t i = 0; exists && i < CHARACTER_FRAMES; i++)
        if (character.frames[i] < game_tile_count(&reader))
            return true;
    return reader.failed;
}

Sprite *character_sprite(const Game *game, int id, Colors colors, char **name)
{
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    Sprite *sprite = sprite_new(game->source, colors);
    Character character;
    game_character(&reader, id, &character);
    *name = game_name(&reader, character.name);
    const size_t tiles = game_tile_count(&reader);
    if (reader.failed) {
        g_clear_pointer(name, g_free);
        sprite->failure = g_intern_string(error.message);
        return sprite;
    }
    for (size_t i = 0; i < CHARACTER_FRAMES; i++) {
        if (character.frames[i] >= tiles)
            continue;
        g_autofree char *pose = character_frame_name(&character, i);
        add_tile(sprite, g_strconcat(pose, ".png", NULL), game, character.frames[i]);
    }
    pack_grid(sprite, CHARACTER_SLOTS);
    return sprite;
}

Sprite *tileset_sprite(const Game *game, Colors colors)
{
    Sprite *sprite = sprite_new(game->source, colors);
    for (size_t tile = 0; tile < game->tile_count; tile++)
        add_tile(sprite, NULL, game, tile);
    /* Near square, since Tiled and graphics cards limit each side. The most tiles just fit. */
    uint32_t columns = 16;
    while ((size_t)columns * columns * 3 < game->tile_count)
        columns *= 2;
    pack_grid(sprite, columns);
    return sprite;
}
