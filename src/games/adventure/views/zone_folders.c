/* The folders that have a file for each zone. */
#include "games/adventure/views/folders.h"

#include "games/adventure/model/zone.h"
#include "games/adventure/views/maps.h"
#include "games/adventure/views/pictures.h"
#include "games/adventure/views/sprites.h"
#include "games/adventure/views/text_files.h"
#include "vfs/files.h"
#include "vfs/tree.h"

static bool write_map(TextJob *job)
{
    const Adventure *adventure = job->subject;
    return map_write(job->out, adventure->game, game_zone(adventure->game, (int)job->item),
                     adventure->tileset, job->error);
}

static bool write_script(TextJob *job)
{
    const Game *game = ((const Adventure *)job->subject)->game;
    return script_write(job->out, game, game_zone(game, (int)job->item), job->error);
}

static bool write_script_json(TextJob *job)
{
    const Game *game = ((const Adventure *)job->subject)->game;
    return script_json_write(job->out, game, game_zone(game, (int)job->item), job->error);
}

static const struct {
    const char *extension;
    bool (*write)(TextJob *job);
} VIEWS[] = {
    [VIEW_PICTURE] = {".png", nullptr},
    [VIEW_MAP] = {".tmj", write_map},
    [VIEW_SCRIPT] = {".txt", write_script},
    [VIEW_SCRIPT_JSON] = {".json", write_script_json},
};

static bool write_tileset(TextJob *job)
{
    const Adventure *adventure = job->subject;
    return map_write_tileset(job->out, adventure->game, adventure->tileset, job->error);
}

static void add_tileset(FolderBuilder *builder, Adventure *adventure)
{
    adventure->tileset = tree_keep(builder->origin->tree,
                                   tileset_sprite(adventure->game, adventure->colors), sprite_free);
    builder_add_picture(builder, g_strdup(TILESET_IMAGE), sheet_picture(adventure->tileset))
        ->meaning.kind = MEANS_TILESET;
    builder_add_text(builder, g_strdup(TILESET_FILE),
                     (TextRecipe){write_tileset, adventure, .is_long = true});
}

bool has_zones(const Game *game)
{
    for (int id = 0; id < (int)game->zones->len; id++)
        if (game_zone(game, id) != nullptr)
            return true;
    return game->zones_unreadable;
}

bool fill_zones(FolderBuilder *builder)
{
    Adventure *adventure = builder->subject;
    const Game *game = adventure->game;
    const ZoneView view = builder->item;
    if (view == VIEW_MAP && game->tile_count > 0)
        add_tileset(builder, adventure);
    for (uint32_t id = 0; id < game->zones->len; id++) {
        const ZoneRecord *zone = game_zone(game, (int)id);
        if (zone == nullptr)
            continue;
        char *name = zone_file_name(game, id, VIEWS[view].extension);
        if (view == VIEW_PICTURE)
            builder_add_picture(builder, name, zone_picture(game, zone));
        else
            builder_add_text(builder, name, (TextRecipe){VIEWS[view].write, adventure, .item = id});
    }
    /* One name stands for all the zones that a hole hides, so that a copy fails. */
    if (game->zones_unreadable)
        builder_add_failure(builder, zone_file_name(game, game->zones->len, VIEWS[view].extension),
                            &game->holes.error);
    return true;
}
