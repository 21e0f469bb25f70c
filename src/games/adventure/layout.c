/* Yoda Stories and Indiana Jones. */
#include "base/names.h"
#include "base/text.h"
#include "export/palette_file.h"
#include "games/adventure/data_files.h"
#include "games/adventure/index.h"
#include "games/adventure/maps.h"
#include "games/adventure/pictures.h"
#include "games/adventure/script.h"
#include "games/adventure/sounds.h"
#include "games/adventure/sprites.h"
#include "games/adventure/vocabulary.h"
#include "games/adventure/zone.h"
#include "vfs/archive.h"
#include "vfs/sprite_folder.h"

typedef struct {
    Game *game;
    Colors colors;
    RetroarcNode *tiles_folder;
    /* Each of these is set by the one folder that shows it. */
    GPtrArray *characters;
    Sprite *tileset;
} Adventure;

static bool fill_images(FolderBuilder *builder)
{
    const Adventure *adventure = builder->subject;
    builder_add_picture(builder, g_strdup("startup.png"), startup_picture(adventure->game));
    return true;
}

/* Takes `name`, which may be NULL. */
static char *tile_file_name(const Game *game, uint32_t tile, char *name)
{
    g_autofree char *stem =
        name_numbered(tile, text_number_width((unsigned)game->tile_count - 1, 4), name);
    return g_strconcat(stem, ".png", NULL);
}

static bool fill_tiles(FolderBuilder *builder)
{
    const Game *game = ((const Adventure *)builder->subject)->game;
    Reader reader = reader_of(game, builder->error);
    for (uint32_t tile = 0; tile < game_tile_count(&reader); tile++) {
        RetroarcNode *file = builder_add_picture(builder, tile_file_name(game, tile, NULL),
                                                 tile_picture(game, tile));
        file->links++; /* its name in tiles-by-kind */
    }
    return !reader.failed;
}

/* A tile whose flags cannot be read has none, and so is among the others, where it fails. */
static unsigned kind_of(const Game *game, uint32_t tile)
{
    RetroarcError ignored;
    Reader reader = reader_of(game, &ignored);
    return tile_kind(game_tile_flags(&reader, tile));
}

static bool fill_kind(FolderBuilder *builder)
{
    const uint32_t kind = builder->item;
    const Adventure *adventure = builder->subject;
    const Game *game = adventure->game;
    RetroarcListing tiles;
    if (!retroarc_list(adventure->tiles_folder, &tiles, builder->error))
        return false;
    for (uint32_t tile = 0; tile < game->tile_count; tile++) {
        if (kind_of(game, tile) != kind)
            continue;
        Reader reader = reader_of(game, builder->error);
        char *name = tile_file_name(game, tile, game_tile_name(&reader, (int)tile));
        if (reader.failed)
            builder_add_failure(builder, name, builder->error->message);
        else
            builder_add_link(builder, name, tiles.entries[tile].node);
    }
    return true;
}

static bool fill_kinds(FolderBuilder *builder)
{
    Reader reader = reader_of(((const Adventure *)builder->subject)->game, builder->error);
    bool occurs[TILE_KINDS] = {false};
    for (uint32_t tile = 0; tile < game_tile_count(&reader); tile++)
        occurs[kind_of(reader.game, tile)] = true;
    for (uint32_t kind = 0; kind < TILE_KINDS; kind++)
        builder_add_folder_if(builder, occurs[kind], tile_kind_name(kind),
                              (FolderRecipe){fill_kind, builder->subject, kind});
    return !reader.failed;
}

static bool write_map(TextJob *job)
{
    const uint32_t zone = job->item;
    return tiled_write_map(job->out, job->subject, game_zone(job->subject, (int)zone), job->error);
}

static bool write_script(TextJob *job)
{
    const uint32_t zone = job->item;
    return script_write(job->out, job->subject, game_zone(job->subject, (int)zone), job->error);
}

typedef enum { VIEW_PICTURE, VIEW_MAP, VIEW_SCRIPT } ZoneView;

static const char *const EXTENSIONS[] = {".png", ".tmj", ".txt"};

static bool fill_zones(FolderBuilder *builder)
{
    const uint32_t view = builder->item;
    const Game *game = ((const Adventure *)builder->subject)->game;
    for (uint32_t id = 0; id < game->zones->len; id++) {
        const ZoneRecord *zone = game_zone(game, (int)id);
        if (zone == NULL)
            continue;
        char *name = zone_file_name(game, id, EXTENSIONS[view]);
        if (view == VIEW_PICTURE)
            builder_add_picture(builder, name, zone_picture(game, zone));
        else
            builder_add_text(
                builder, name,
                (TextRecipe){view == VIEW_MAP ? write_map : write_script, game, id, false});
    }
    /* One name stands for however many zones a hole hides, so that a copy does not pass as whole.
     */
    if (game->zones_unreadable)
        builder_add_failure(builder, zone_file_name(game, game->zones->len, EXTENSIONS[view]),
                            game->holes.error.message);
    return true;
}

static bool write_tileset(TextJob *job)
{
    const Adventure *adventure = job->subject;
    return tiled_write_tileset(job->out, adventure->game, adventure->tileset, job->error);
}

static bool fill_maps(FolderBuilder *builder)
{
    Adventure *adventure = builder->subject;
    if (adventure->game->tile_count > 0) {
        sprite_free(adventure->tileset);
        adventure->tileset = tileset_sprite(adventure->game, adventure->colors);
        builder_add_picture(builder, g_strdup(TILESET_IMAGE), sheet_picture(adventure->tileset));
        builder_add_text(builder, g_strdup(TILESET_FILE),
                         (TextRecipe){write_tileset, adventure, .is_long = true});
    }
    builder->item = VIEW_MAP;
    return fill_zones(builder);
}

static bool fill_sprites(FolderBuilder *builder)
{
    Adventure *adventure = builder->subject;
    const Game *game = adventure->game;
    const unsigned count = (unsigned)table_length(&game->tables[TAG_CHAR]);
    g_ptr_array_set_size(adventure->characters, 0);
    /* One id past the end, which has a sprite only if a hole hides the rest of the table. */
    for (unsigned id = 0; id <= count; id++) {
        if (!character_has_sprite(game, (int)id))
            continue;
        char *name = NULL;
        Sprite *sprite = character_sprite(game, (int)id, adventure->colors, &name);
        sprite->stem = name_numbered(id, text_number_width(MAX(count, 1) - 1, 3), name);
        g_ptr_array_add(adventure->characters, sprite);
    }
    sprite_folder_fill(builder, adventure->characters);
    return true;
}

static const struct {
    const char *name;
    bool (*write)(GString *out, Reader *reader);
} DATA_FILES[] = {
    {"tiles.json", game_data_write_tiles},
    {"puzzles.json", game_data_write_puzzles},
    {"characters.json", game_data_write_characters},
    {"sounds.json", game_data_write_sounds},
};

static bool write_data(TextJob *job)
{
    const uint32_t file = job->item;
    Reader reader = reader_of(job->subject, job->error);
    return DATA_FILES[file].write(job->out, &reader);
}

static bool fill_data(FolderBuilder *builder)
{
    for (uint32_t file = 0; file < G_N_ELEMENTS(DATA_FILES); file++)
        builder_add_text(
            builder, g_strdup(DATA_FILES[file].name),
            (TextRecipe){write_data, ((const Adventure *)builder->subject)->game, file, true});
    return true;
}

static bool write_palette(TextJob *job)
{
    const Adventure *adventure = job->subject;
    palette_file_write(job->out, &adventure->game->palette, adventure->colors.origin);
    return true;
}

static bool fill_palettes(FolderBuilder *builder)
{
    builder_add_text(builder, g_strdup("game.gpl"),
                     (TextRecipe){write_palette, builder->subject, 0, false});
    return true;
}

static bool fill_sounds(FolderBuilder *builder)
{
    const Archive *archive = builder->subject;
    return sounds_fill(builder, ((const Adventure *)archive->state)->game, archive->neighbours);
}

static void fill_top(Archive *archive, FolderBuilder *builder)
{
    Adventure *adventure = archive->state;
    const Game *game = adventure->game;
    const bool has_tiles = game->tile_count > 0 || !game_tiles_are_readable(game);
    bool has_zones = game->zones_unreadable;
    bool has_sprites = false;
    for (int id = 0; id < (int)game->zones->len && !has_zones; id++)
        has_zones = game_zone(game, id) != NULL;
    for (int id = 0; id <= (int)table_length(&game->tables[TAG_CHAR]) && !has_sprites; id++)
        has_sprites = character_has_sprite(game, id);

    const struct {
        const char *name;
        bool has_files;
        FolderRecipe recipe;
    } folders[] = {
        {"images",
         game_has_startup(game) || game->sections[TAG_STUP].unreadable,
         {fill_images, adventure, 0}},
        {"tiles-by-kind", has_tiles, {fill_kinds, adventure, 0}},
        {"zones", has_zones, {fill_zones, adventure, VIEW_PICTURE}},
        {"scripts", has_zones, {fill_zones, adventure, VIEW_SCRIPT}},
        {"maps", has_zones, {fill_maps, adventure, 0}},
        {"sprites", has_sprites, {fill_sprites, adventure, 0}},
        {"data", true, {fill_data, adventure, 0}},
        {"palettes", true, {fill_palettes, adventure, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        builder_add_folder_if(builder, folders[i].has_files, folders[i].name, folders[i].recipe);
    RetroarcNode *sounds = builder_add_folder_if(builder, sounds_exist(game, archive->neighbours),
                                                 "sounds", (FolderRecipe){fill_sounds, archive, 0});
    archive_guard_folder(archive, sounds, sounds_access(archive->neighbours));
    adventure->tiles_folder = builder_add_folder_if(builder, has_tiles, "tiles",
                                                    (FolderRecipe){fill_tiles, adventure, 0});
}

static bool load(Archive *archive, RetroarcError *error)
{
    const Retroarc *tree = archive->tree;
    Game *game =
        game_read(archive->source, tree->encoding, archive->entries, archive->problems, error);
    if (game == NULL)
        return false;
    Adventure *adventure = g_new0(Adventure, 1);
    adventure->game = game;
    adventure->characters = g_ptr_array_new_with_free_func(sprite_free);
    adventure->colors =
        (Colors){&game->palette, .origin = game_title(game->dialect), .reason = "built in"};
    if (tree->chosen_colors.palette != NULL) {
        adventure->colors = tree->chosen_colors;
        game->palette = *tree->chosen_colors.palette;
    }
    archive->kind = game->dialect == DIALECT_DTA ? "dta" : "daw";
    archive->title = game_title(game->dialect);
    archive->state = adventure;
    return true;
}

static void free_adventure(void *state)
{
    Adventure *adventure = state;
    sprite_free(adventure->tileset);
    g_ptr_array_unref(adventure->characters);
    game_free(adventure->game);
    g_free(adventure);
}

static void inspect(const Archive *archive, Problems *problems)
{
    const Game *game = ((const Adventure *)archive->state)->game;
    for (int id = 0; id < (int)game->zones->len; id++)
        if (game_zone(game, id) != NULL)
            zone_inspect(game, game_zone(game, id), problems);
}

static bool name_release(const Archive *archive, const char **name, RetroarcError *error)
{
    return code_page_release(((const Adventure *)archive->state)->game->code_page, name, error);
}

static bool identify(const Probe *probe)
{
    return game_identify(probe->source, probe->head, MIN(probe->source->size, sizeof probe->head));
}

const Format ADVENTURE_FORMAT = {
    .description = "Yoda Stories DTA and Indiana Jones DAW files",
    .extensions = (const char *const[]){".dta", ".daw", NULL},
    .identify = identify,
    .load = load,
    .fill = fill_top,
    .free_state = free_adventure,
    .inspect = inspect,
    .release = name_release,
    .raw_extension = ".bin",
};
