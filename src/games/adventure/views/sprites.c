#include "games/adventure/views/sprites.h"

#include "base/names.h"
#include "base/text.h"
#include "formats/sheets/sprite.h"
#include "games/adventure/model/vocabulary.h"

char *tile_file_name(const Game *game, uint32_t tile, char *name)
{
    g_autofree char *stem =
        name_numbered(tile, text_number_width((unsigned)game->tile_count - 1, 4), name);
    return g_strconcat(stem, ".png", nullptr);
}

Frame *sprite_add_tile(Sprite *sprite, char *file_name, const Game *game, size_t tile)
{
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    const bool transparent = (game_tile_flags(&reader, tile) & TILE_TRANSPARENT) != 0;
    Frame *frame = sprite_add_frame(sprite, file_name, game_tile_pixel_offset(game, tile),
                                    TILE_SIDE, TILE_SIDE, transparent);
    frame->number = (uint32_t)tile;
    frame->failure = reader.failed ? error_keep(&error) : nullptr;
    return frame;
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

Sprite *character_sprite(const Game *game, int id, Colors colors, GArray *animations)
{
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    Sprite *sprite = sprite_new(game->source, colors);
    Character character;
    game_character(&reader, id, &character);
    g_autofree char *name = game_name(&reader, name_text(&character.name));
    const size_t tiles = game_tile_count(&reader);
    const unsigned highest = (unsigned)MAX(table_length(&game->tables[TAG_CHAR]), 1) - 1;
    sprite->stem = name_numbered((unsigned)id, text_number_width(highest, 3),
                                 reader.failed ? nullptr : g_steal_pointer(&name));
    if (reader.failed) {
        sprite->failure = error_keep(&error);
        return sprite;
    }
    uint32_t frames[CHARACTER_FRAMES];
    for (size_t i = 0; i < CHARACTER_FRAMES; i++) {
        frames[i] = character.frames[i] < tiles ? sprite->frames->len : NO_FRAME;
        if (frames[i] == NO_FRAME)
            continue;
        g_autofree char *pose = character_frame_name(&character, i);
        sprite_add_tile(sprite, g_strconcat(pose, ".png", nullptr), game, character.frames[i]);
    }
    lay_out_in_grid(sprite, CHARACTER_SLOTS);
    moves_add(sprite, &character, frames, animations);
    return sprite;
}

Sprite *tileset_sprite(const Game *game, Colors colors)
{
    Sprite *sprite = sprite_new(game->source, colors);
    for (size_t tile = 0; tile < game->tile_count; tile++)
        sprite_add_tile(sprite, nullptr, game, tile);
    lay_out_in_square(sprite); /* the most tiles that there can be just fit */
    return sprite;
}
