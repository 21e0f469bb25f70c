/* The folders of a Halloween Harry file's tree. */
#include "games/harry/library.h"

#include "base/names.h"
#include "formats/gpl.h"
#include "games/harry/scene.h"
#include "vfs/files.h"

typedef struct {
    const char *name;
    unsigned kinds;     /* of the assets in it */
    const char *ending; /* of the name that stands for one that cannot be read */
    void (*add)(FolderBuilder *builder, const Asset *asset);
} TopFolder;

static Library library_of(FolderBuilder *builder)
{
    return (Library){builder->subject, &builder->loans};
}

static char *file_name(const Asset *asset, const char *ending)
{
    return g_strconcat(asset->stem, ending, NULL);
}

static void add_image(FolderBuilder *builder, const Asset *asset)
{
    builder_add_picture(builder, file_name(asset, ".png"), pcx_picture(asset->pcx));
}

static bool write_palette(TextJob *job)
{
    const Asset *asset = job->subject;
    gpl_write(job->out, asset_palette(asset), asset->stem);
    return true;
}

static void add_palette(FolderBuilder *builder, const Asset *asset)
{
    builder_add_text(builder, file_name(asset, ".gpl"),
                     (TextRecipe){write_palette, .subject = asset});
}

static bool fill_cutscene(FolderBuilder *builder)
{
    const Cutscene *cutscene = builder->subject;
    for (uint32_t i = 0; i < cutscene->frames; i++)
        builder_add_picture(builder, g_strdup_printf("%03u.png", i), cutscene_frame(cutscene, i));
    return true;
}

static void add_frames(FolderBuilder *builder, const Asset *asset)
{
    if (asset->kind == ASSET_CUTSCENE) {
        builder_add_folder(builder, g_strdup(asset->stem),
                           (FolderRecipe){fill_cutscene, asset->cutscene, 0});
        return;
    }
    if (asset->sprite->stem == NULL)
        asset->sprite->stem = g_strdup(asset->stem);
    colors_assign(library_of(builder), asset);
    sprite_folder_add(builder, asset->sprite);
}

static void add_animation(FolderBuilder *builder, const Asset *asset)
{
    builder_add_picture(builder, file_name(asset, ".png"), cutscene_animation(asset->cutscene));
}

static Scene *scene_of(Library library, const Asset *level)
{
    Asset *tiles = library_find_tiles(library, level);
    Scene *scene = tree_keep(library.archive->tree, g_new(Scene, 1), g_free);
    *scene = (Scene){.level = level->level,
                     .tiles = tiles != NULL && asset_load(tiles) ? tiles->source : NULL,
                     .stem = level->stem};
    scene->failure = tiles != NULL ? tiles->failure : library.loans->failure;
    return scene;
}

static void add_level(FolderBuilder *builder, const Asset *asset)
{
    const Scene *scene = scene_of(library_of(builder), asset);
    if (scene->tiles != NULL || scene->failure != NULL)
        builder_add_picture(builder, file_name(asset, ".png"), scene_picture(scene));
}

static bool write_map(TextJob *job)
{
    return scene_write_map(job->out, job->subject, job->error);
}

static void add_map(FolderBuilder *builder, const Asset *asset)
{
    const Scene *scene = scene_of(library_of(builder), asset);
    builder_add_picture(builder, file_name(asset, TILESET_ENDING), scene_tileset_picture(scene));
    builder_add_text(builder, file_name(asset, ".tmj"),
                     (TextRecipe){write_map, scene, .is_long = true});
}

static const TopFolder TOP_FOLDERS[] = {
    {"images", ASSET_PICTURE, ".png", add_image},
    {"palettes", ASSET_PICTURE | ASSET_LEVEL, ".gpl", add_palette},
    {"sprites", ASSET_CREATURES | ASSET_ICONS | ASSET_CUTSCENE, ".png", add_frames},
    {"tiles", ASSET_TILES, ".png", add_frames},
    {"animations", ASSET_CUTSCENE, ".png", add_animation},
    {"levels", ASSET_LEVEL, ".png", add_level},
    {"maps", ASSET_LEVEL, ".tmj", add_map},
};

static bool fill_top_folder(FolderBuilder *builder)
{
    const Assets *own = library_own(library_of(builder));
    const TopFolder *top = &TOP_FOLDERS[builder->item];
    assets_load(own, top->kinds);
    for (Asset *asset = own->all; asset < own->all + own->entries->len; asset++) {
        if (!(asset->kind & top->kinds))
            continue;
        if (asset_load(asset))
            top->add(builder, asset);
        else if (asset->failure != NULL)
            builder_add_failure(builder, file_name(asset, top->ending), asset->failure);
    }
    return true;
}

static bool can_draw_a_level(Library library)
{
    for (size_t i = 0; i < library_own(library)->entries->len; i++)
        if (library_own(library)->all[i].kind == ASSET_LEVEL &&
            library_find_tiles(library, &library_own(library)->all[i]) != NULL)
            return true;
    return library.loans->failure != NULL;
}

void folders_add(Archive *archive, FolderBuilder *builder)
{
    Loans loans = loans_new(archive->tree); /* a folder's being there tells next to nothing */
    const Library library = {archive, &loans};
    for (uint32_t i = 0; i < G_N_ELEMENTS(TOP_FOLDERS); i++) {
        const TopFolder *top = &TOP_FOLDERS[i];
        const bool has_files = library_own(library)->kinds & top->kinds &&
                               (top->add != add_level || can_draw_a_level(library));
        builder_add_folder_if(builder, has_files, top->name,
                              (FolderRecipe){fill_top_folder, archive, i});
    }
}

void folders_name_assets(const Assets *own)
{
    /* Kinds that meet in a folder share their names. */
    static const unsigned GROUPS[] = {ASSET_PICTURE | ASSET_LEVEL, ASSET_TILES,
                                      ASSET_CREATURES | ASSET_ICONS | ASSET_CUTSCENE};
    for (size_t group = 0; group < G_N_ELEMENTS(GROUPS); group++) {
        g_autoptr(Names) names = names_new();
        for (Asset *asset = own->all; asset < own->all + own->entries->len; asset++) {
            g_autofree char *stem =
                asset->kind & GROUPS[group] ? name_clean_stem(asset->entry->name) : NULL;
            if (stem != NULL)
                asset->stem = names_claim_stem(names, stem, SPRITE_ENDINGS);
        }
    }
}
