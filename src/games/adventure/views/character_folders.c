/* sprites/ and animations/. */
#include "games/adventure/views/folders.h"

#include "games/adventure/views/pictures.h"
#include "games/adventure/views/sprites.h"
#include "vfs/files.h"
#include "vfs/tree.h"

/*
 * The first character from `id` on that has a sprite, or -1. One id past the end of the table has
 * one only if a hole hides the rest.
 */
static int next_character(const Game *game, int id)
{
    for (; id <= (int)table_length(&game->tables[TAG_CHAR]); id++)
        if (character_has_sprite(game, id))
            return id;
    return -1;
}

bool has_sprites(const Game *game)
{
    return next_character(game, 0) >= 0;
}

bool fill_sprites(FolderBuilder *builder)
{
    const Adventure *adventure = builder->subject;
    const Game *game = adventure->game;
    g_autoptr(GPtrArray) sprites = g_ptr_array_new();
    for (int id = next_character(game, 0); id >= 0; id = next_character(game, id + 1))
        g_ptr_array_add(sprites, tree_keep(builder->origin->tree,
                                           character_sprite(game, id, adventure->colors, nullptr),
                                           sprite_free));
    sprite_folder_fill(builder, sprites);
    return true;
}

typedef struct {
    Sprite *sprite;
    GArray *animations;
} Mover;

static void mover_free(void *mover)
{
    sprite_free(((Mover *)mover)->sprite);
    g_array_unref(((Mover *)mover)->animations);
    g_free(mover);
}

/* nullptr for a character that is known to have no animation. */
static Mover *mover_new(const Adventure *adventure, int id)
{
    Mover *mover = g_new(Mover, 1);
    mover->animations = g_array_new(FALSE, FALSE, sizeof(Animation));
    mover->sprite = character_sprite(adventure->game, id, adventure->colors, mover->animations);
    if (mover->animations->len == 0 && mover->sprite->failure == nullptr)
        g_clear_pointer(&mover, mover_free);
    return mover;
}

static bool fill_moves(FolderBuilder *builder)
{
    const Mover *mover = builder->subject;
    for (size_t i = 0; i < mover->animations->len; i++) {
        const Animation *animation = &g_array_index(mover->animations, Animation, i);
        builder_add_picture(builder, g_strconcat(animation->name, ".png", nullptr),
                            animation_picture(animation));
    }
    return mover->sprite->failure == nullptr || FAIL_WITH(builder->error, mover->sprite->failure);
}

/* True also if one cannot be read, and so may cycle. */
static bool has_cycling_tiles(const Game *game)
{
    RetroarcError ignored;
    Picture picture;
    for (uint32_t tile = 0; tile < game->tile_count; tile++)
        if (!cycles_tile_picture(game, tile, &picture, &ignored) || picture.frames > 0)
            return true;
    return !game_tiles_are_readable(game);
}

static bool fill_cycling_tiles(FolderBuilder *builder)
{
    const Game *game = builder->subject;
    Reader reader = reader_of(game, builder->error);
    for (uint32_t tile = 0; tile < game_tile_count(&reader); tile++) {
        RetroarcError error;
        Picture picture;
        if (!cycles_tile_picture(game, tile, &picture, &error))
            builder_add_failure(builder, tile_file_name(game, tile, nullptr), &error);
        else if (picture.frames > 0)
            builder_add_picture(builder, tile_file_name(game, tile, nullptr), picture);
    }
    return !reader.failed;
}

bool has_animations(const Adventure *adventure)
{
    const Game *game = adventure->game;
    for (int id = next_character(game, 0); id >= 0; id = next_character(game, id + 1)) {
        Mover *mover = mover_new(adventure, id);
        if (mover != nullptr) {
            mover_free(mover);
            return true;
        }
    }
    return has_cycling_tiles(game);
}

bool fill_animations(FolderBuilder *builder)
{
    const Adventure *adventure = builder->subject;
    Game *game = adventure->game;
    for (int id = next_character(game, 0); id >= 0; id = next_character(game, id + 1)) {
        Mover *mover = tree_keep(builder->origin->tree, mover_new(adventure, id), mover_free);
        if (mover != nullptr)
            builder_add_folder(builder, g_strdup(mover->sprite->stem),
                               (FolderRecipe){fill_moves, mover, 0});
    }
    builder_add_folder_if(builder, has_cycling_tiles(game), "tiles",
                          (FolderRecipe){fill_cycling_tiles, game, 0});
    return true;
}
