/* Yoda Stories and Indiana Jones. */
#include "base/text.h"
#include "formats/gpl.h"
#include "games/adventure/edit/edit.h"
#include "games/adventure/model/index.h"
#include "games/adventure/model/texts.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/model/zone.h"
#include "games/adventure/views/folders.h"
#include "games/adventure/views/pictures.h"
#include "games/adventure/views/text_files.h"

static bool fill_images(FolderBuilder *builder)
{
    const Adventure *adventure = builder->subject;
    RetroarcNode *file =
        builder_add_picture(builder, g_strdup("startup.png"), startup_picture(adventure->game));
    file->meaning.kind = MEANS_IMAGE;
    return true;
}

enum { DATA_FOLDER, TEXT_FOLDER };

/* The files that each tell of the whole game. */
static const struct {
    uint32_t folder;
    const char *name;
    bool (*write)(GString *out, Reader *reader);
    Meaning meaning;
} TABLE_FILES[] = {
    {DATA_FOLDER, "tiles.json", game_data_write_tiles, {MEANS_TABLE, .id = FAMILY_TILE}},
    {DATA_FOLDER, "puzzles.json", game_data_write_puzzles, {MEANS_TABLE, .id = FAMILY_PUZZLE}},
    {DATA_FOLDER,
     "characters.json",
     game_data_write_characters,
     {MEANS_TABLE, .id = FAMILY_CHARACTER}},
    {DATA_FOLDER, "sounds.json", game_data_write_sounds, {MEANS_TABLE, .id = FAMILY_SOUND}},
    {DATA_FOLDER, "zones.json", .write = usage_write_zones},
    {DATA_FOLDER, "usage.json", .write = usage_write_uses},
    {DATA_FOLDER, "cycles.json", .write = cycles_write},
    {TEXT_FOLDER, "game.pot", .write = texts_write_template},
};

static bool write_table_file(TextJob *job)
{
    Reader reader = reader_of(job->subject, job->error);
    return TABLE_FILES[job->item].write(job->out, &reader);
}

static bool fill_table_files(FolderBuilder *builder)
{
    Adventure *adventure = builder->subject;
    for (uint32_t file = 0; file < G_N_ELEMENTS(TABLE_FILES); file++)
        if (TABLE_FILES[file].folder == builder->item)
            builder_add_text(builder, g_strdup(TABLE_FILES[file].name),
                             (TextRecipe){write_table_file, adventure->game, file, .is_long = true})
                ->meaning = TABLE_FILES[file].meaning;
    builder_add_folder_if(builder, builder->item == DATA_FOLDER && has_zones(adventure->game),
                          "scripts", (FolderRecipe){fill_zones, adventure, VIEW_SCRIPT_JSON});
    builder_add_folder_if(builder, builder->item == DATA_FOLDER, "gallery",
                          (FolderRecipe){fill_gallery_data, adventure, 0});
    return true;
}

static bool write_palette(TextJob *job)
{
    const Adventure *adventure = job->subject;
    gpl_write(job->out, adventure->game->palette, adventure->colors.origin);
    return true;
}

static bool fill_palettes(FolderBuilder *builder)
{
    builder_add_text(builder, g_strdup("game.gpl"),
                     (TextRecipe){write_palette, .subject = builder->subject});
    return true;
}

static bool fill_sounds(FolderBuilder *builder)
{
    const Archive *archive = builder->subject;
    return sounds_fill(builder, archive, ((const Adventure *)archive->state)->game);
}

static void fill_top(Archive *archive, FolderBuilder *builder)
{
    Adventure *adventure = archive->state;
    const Game *game = adventure->game;
    adventure->top_folder = builder->node;
    const bool has_tiles = game->tile_count > 0 || !game_tiles_are_readable(game);
    const struct {
        const char *name;
        bool has_files;
        FolderRecipe recipe;
    } folders[] = {
        {"images",
         game_has_startup(game) || game->sections[TAG_STUP].unreadable,
         {fill_images, adventure, 0}},
        {"tiles-by-kind", has_tiles, {fill_kinds, adventure, 0}},
        {"zones", has_zones(game), {fill_zones, adventure, VIEW_PICTURE}},
        {"scripts", has_zones(game), {fill_zones, adventure, VIEW_SCRIPT}},
        {"maps", has_zones(game), {fill_zones, adventure, VIEW_MAP}},
        {"sprites", has_sprites(game), {fill_sprites, adventure, 0}},
        {"animations", has_animations(adventure), {fill_animations, adventure, 0}},
        {"sounds", sounds_exist(archive, game), {fill_sounds, archive, 0}},
        {"data", true, {fill_table_files, adventure, DATA_FOLDER}},
        {"text", true, {fill_table_files, adventure, TEXT_FOLDER}},
        {"palettes", true, {fill_palettes, adventure, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        builder_add_folder_if(builder, folders[i].has_files, folders[i].name, folders[i].recipe);
    adventure->tiles_folder = builder_add_folder_if(builder, has_tiles, "tiles",
                                                    (FolderRecipe){fill_tiles, adventure, 0});
}

Adventure adventure_of(Game *game, const Retroarc *tree)
{
    Adventure adventure = {game, .colors = tree->chosen_colors};
    if (adventure.colors.palette == nullptr)
        adventure.colors =
            (Colors){game->palette, .origin = game_title(game->dialect), .reason = "built in"};
    game->palette = adventure.colors.palette;
    return adventure;
}

static bool read_index(Archive *archive, RetroarcError *error)
{
    const Retroarc *tree = archive->tree;
    Game *game =
        game_read(archive->source, tree->encoding, archive->entries, archive->problems, error);
    if (game == nullptr)
        return false;
    Adventure *adventure = g_new(Adventure, 1);
    *adventure = adventure_of(game, tree);
    archive->kind = game->dialect == DIALECT_DTA ? "dta" : "daw";
    archive->title = game_title(game->dialect);
    archive->state = adventure;
    return true;
}

static void free_adventure(void *state)
{
    Adventure *adventure = state;
    game_free(adventure->game);
    g_free(adventure);
}

static void inspect(const Archive *archive, Problems *problems)
{
    const Game *game = ((const Adventure *)archive->state)->game;
    for (int id = 0; id < (int)game->zones->len; id++)
        if (game_zone(game, id) != nullptr)
            zone_inspect(game, game_zone(game, id), problems);
}

static bool describe(const Archive *archive, Manifest *manifest, RetroarcError *error)
{
    CodePage *code_page = ((const Adventure *)archive->state)->game->code_page;
    const Encoding *encoding = code_page_encoding(code_page, error);
    if (encoding == nullptr)
        return false;
    manifest->encoding = encoding->name;
    manifest->encoding_reason = encoding->reason;
    return code_page_release(code_page, &manifest->release, error);
}

static bool identify(const Probe *probe)
{
    return game_identify(probe->source, probe->head, MIN(probe->source->size, sizeof probe->head));
}

static const char *title_of(const char *name)
{
    if (text_has_any_extension(name, (const char *[]){".daw", ".da_", nullptr}))
        return game_title(DIALECT_DAW);
    return text_has_any_extension(name, (const char *[]){".dta", ".dt_", nullptr})
               ? game_title(DIALECT_DTA)
               : nullptr;
}

const Format ADVENTURE_FORMAT = {
    .description = "Yoda Stories DTA and Indiana Jones DAW files",
    .extensions = (const char *const[]){".dta", ".daw", nullptr},
    .identify = identify,
    .read_index = read_index,
    .fill = fill_top,
    .free_state = free_adventure,
    .inspect = inspect,
    .describe = describe,
    .packer = &ADVENTURE_PACKER,
    .raw_extension = ".bin",
    .sound_folder = SOUND_FOLDER,
    .title_of = title_of,
    .own_names =
        (const char *const[]){"YODESK.DTA", "YODADEMO.DTA", "DESKTOP.DAW", "DESKTOP.DA_", nullptr},
    .cover = "images/startup.png",
    .gallery_script = ADVENTURE_GALLERY_SCRIPT,
    .gallery_lists_files = true,
};
