/* tiles/ and tiles-by-kind/. */
#include "games/adventure/views/folders.h"

#include "formats/sheets/sprite.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/views/pictures.h"
#include "games/adventure/views/sprites.h"
#include "vfs/files.h"
#include "vfs/tree.h"

bool fill_tiles(FolderBuilder *builder)
{
    const Game *game = ((const Adventure *)builder->subject)->game;
    Reader reader = reader_of(game, builder->error);
    for (uint32_t tile = 0; tile < game_tile_count(&reader); tile++) {
        RetroarcNode *file = builder_add_picture(builder, tile_file_name(game, tile, nullptr),
                                                 tile_picture(game, tile));
        file->meaning = (Meaning){MEANS_TILE, .id = tile};
        file->links++; /* its name in tiles-by-kind */
    }
    return !reader.failed;
}

/* The tiles of one kind. */
typedef struct {
    const Adventure *adventure;
    Sprite *sprite;
} Kind;

static bool fill_kind(FolderBuilder *builder)
{
    const Kind *kind = builder->subject;
    RetroarcListing tiles;
    if (!retroarc_list(kind->adventure->tiles_folder, &tiles, builder->error))
        return false;
    for (size_t i = 0; i < kind->sprite->frames->len; i++) {
        const Frame *frame = sprite_frame(kind->sprite, i);
        if (frame->failure != nullptr)
            builder_add_failure(builder, g_strdup(frame->file_name), frame->failure);
        else
            builder_add_link(builder, g_strdup(frame->file_name),
                             tiles.entries[frame->number].node);
    }
    return true;
}

static Kind *add_kind(FolderBuilder *builder, unsigned number)
{
    const Adventure *adventure = builder->subject;
    Retroarc *tree = builder->origin->tree;
    Kind *kind = tree_keep(tree, g_new(Kind, 1), g_free);
    *kind =
        (Kind){adventure, tree_keep(tree, sprite_new(adventure->game->source, adventure->colors),
                                    sprite_free)};
    kind->sprite->stem = g_strdup(tile_kind_name(number));
    builder_add_folder(builder, g_strdup(kind->sprite->stem), (FolderRecipe){fill_kind, kind, 0});
    return kind;
}

bool fill_kinds(FolderBuilder *builder)
{
    const Game *game = ((const Adventure *)builder->subject)->game;
    Kind *kinds[TILE_KINDS] = {nullptr};
    const RetroarcError *unknown_kind = nullptr;
    for (uint32_t tile = 0; tile < game->tile_count; tile++) {
        /* A tile whose flags cannot be read has none, so it is listed among the others. */
        Reader reader = reader_of(game, builder->error);
        const unsigned number = tile_kind(game_tile_flags(&reader, tile));
        unknown_kind = reader.failed ? error_keep(builder->error) : unknown_kind;
        if (kinds[number] == nullptr)
            kinds[number] = add_kind(builder, number);
        Sprite *sprite = kinds[number]->sprite;
        char *name = game_tile_name(&reader, (int)tile);
        Frame *frame = sprite_add_tile(sprite, tile_file_name(game, tile, name), game, tile);
        if (reader.failed)
            sprite->failure = frame->failure = error_keep(builder->error);
    }
    for (unsigned number = 0; number < TILE_KINDS; number++) {
        Sprite *sprite = kinds[number] != nullptr ? kinds[number]->sprite : nullptr;
        if (sprite == nullptr)
            continue;
        sprite->failure = unknown_kind != nullptr ? unknown_kind : sprite->failure;
        lay_out_in_square(sprite);
        sprite_folder_add_sheet(builder, sprite);
    }
    return game_tiles_are_readable(game) || FAIL_WITH(builder->error, &game->holes.error);
}
