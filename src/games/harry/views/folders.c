/* The folders of a Halloween Harry file's tree. */
#include "games/harry/views/views.h"

#include "base/names.h"
#include "formats/gpl.h"
#include "games/harry/views/scene.h"

typedef struct {
    const char *name;
    unsigned kinds;     /* of the assets in it */
    const char *ending; /* of the name that stands for one that cannot be read */
    void (*add)(FolderBuilder *builder, const Asset *asset);
    /* If not nullptr, tells whether an asset of these kinds has anything to add. */
    bool (*is_wanted)(Library library, Asset *asset);
} TopFolder;

static Library library_of(FolderBuilder *builder)
{
    return (Library){builder->subject, &builder->loans};
}

static char *file_name(const Asset *asset, const char *ending)
{
    return g_strconcat(asset->stem, ending, nullptr);
}

static void add_image(FolderBuilder *builder, const Asset *asset)
{
    builder_add_picture(builder, file_name(asset, ".png"), pcx_picture(asset->pcx))->meaning =
        (Meaning){MEANS_IMAGE, .id = asset_number(asset)};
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
    const Asset *asset = builder->subject;
    for (uint32_t i = 0; i < asset->cutscene->frames; i++)
        builder_add_picture(builder, g_strdup_printf("%03u.png", i),
                            cutscene_frame(asset->cutscene, i))
            ->meaning = (Meaning){MEANS_FRAME, asset_number(asset), i};
    return true;
}

static void add_frames(FolderBuilder *builder, const Asset *asset)
{
    if (asset->kind == ASSET_CUTSCENE)
        builder_add_folder(builder, g_strdup(asset->stem),
                           (FolderRecipe){fill_cutscene, (void *)asset, 0});
    else
        sprite_folder_add(builder, sprite_as_shown(library_of(builder), asset));
}

/* Only one HSB can have the creatures' names. */
static bool moves([[maybe_unused]] Library library, Asset *asset)
{
    if (asset->kind == ASSET_CUTSCENE)
        return true;
    for (const Asset *earlier = asset->owner->all; earlier < asset; earlier++)
        if (earlier->kind == ASSET_CREATURES)
            return false;
    return asset_load(asset) ? asset->has_creatures : asset->failure != nullptr;
}

static void add_animation(FolderBuilder *builder, const Asset *asset)
{
    if (asset->kind == ASSET_CUTSCENE)
        builder_add_picture(builder, file_name(asset, ".png"), cutscene_animation(asset->cutscene));
    else
        animations_add_creatures(builder, library_of(builder), asset);
}

static bool can_be_drawn(Library library, Asset *level)
{
    return library_find_tiles(library, level) != nullptr || library.loans->failure != nullptr;
}

static void add_level(FolderBuilder *builder, const Asset *asset)
{
    const Scene *scene = scene_of(library_of(builder), asset);
    if (scene->tiles == nullptr && scene->failure == nullptr)
        return;
    builder_add_picture(builder, file_name(asset, ".png"), scene_picture(scene, false));
    if (scene->frames != nullptr || scene->frames_failure != nullptr)
        builder_add_picture(builder, file_name(asset, ACTORS_PICTURE_ENDING),
                            scene_picture(scene, true));
}

static bool write_map(TextJob *job)
{
    return scene_write_map(job->out, job->subject, job->error);
}

static bool fill_actors(FolderBuilder *builder)
{
    const Scene *scene = builder->subject;
    Origin origin = *builder->origin;
    origin.source = scene->frames->source; /* so that a change to that file is noticed */
    builder->origin = tree_origin(origin);
    g_autoptr(GArray) places = scene_shown_frames(scene);
    for (size_t i = 0; i < places->len; i++) {
        const uint32_t place = g_array_index(places, uint32_t, i);
        builder_add_picture(builder, g_strdup(sprite_frame(scene->frames, place)->file_name),
                            frame_picture(scene->frames, place));
    }
    return true;
}

static void add_map(FolderBuilder *builder, const Asset *asset)
{
    const Scene *scene = scene_of(library_of(builder), asset);
    builder_add_picture(builder, file_name(asset, TILESET_ENDING), scene_tileset_picture(scene));
    builder_add_text(builder, file_name(asset, ".tmj"),
                     (TextRecipe){write_map, scene, .is_long = true})
        ->meaning = (Meaning){MEANS_MAP, .id = asset_number(asset)};
    g_autoptr(GArray) places = scene_shown_frames(scene);
    g_autofree char *name = file_name(asset, ACTORS_FOLDER_ENDING);
    builder_add_folder_if(builder, places->len > 0, name,
                          (FolderRecipe){fill_actors, (void *)scene, 0});
}

static bool write_audio(TextJob *job)
{
    const Asset *asset = job->subject;
    g_autoptr(Blob) stored = asset_bytes(asset, job->error);
    if (stored == nullptr)
        return false;
    if (asset->kind == ASSET_SOUND)
        sound_write_wav(job->out, stored, sound_rate(asset->entry->name));
    else
        music_write_module(job->out, stored, asset->music);
    return true;
}

static void add_audio(FolderBuilder *builder, const Asset *asset)
{
    const bool is_sound = asset->kind == ASSET_SOUND;
    builder_add_sized(builder, file_name(asset, is_sound ? ".wav" : ".mod"),
                      (TextRecipe){write_audio, .subject = asset},
                      is_sound ? sound_wav_size(asset->source->size)
                               : music_module_size(asset->music))
        ->meaning = (Meaning){MEANS_SOUND, .id = asset_number(asset)};
}

static bool has_text([[maybe_unused]] Library library, Asset *asset)
{
    if (asset->kind != ASSET_LEVEL)
        return true;
    return asset_load(asset) ? level_has_actor(asset->level, actor_has_hint)
                             : asset->failure != nullptr;
}

static bool write_text(TextJob *job)
{
    return text_write(job->out, job->subject, job->error);
}

static void add_text(FolderBuilder *builder, const Asset *asset)
{
    builder_add_text(builder, file_name(asset, ".txt"), (TextRecipe){write_text, .subject = asset});
}

static const TopFolder TOP_FOLDERS[] = {
    {"images", ASSET_PICTURE, ".png", add_image, nullptr},
    {"palettes", ASSET_PICTURE | ASSET_LEVEL, ".gpl", add_palette, nullptr},
    {"sprites", (SPRITE_KINDS & ~ASSET_TILES) | ASSET_CUTSCENE, ".png", add_frames, nullptr},
    {"tiles", ASSET_TILES, ".png", add_frames, nullptr},
    {"animations", ASSET_CUTSCENE | ASSET_CREATURES, ".png", add_animation, moves},
    {"levels", ASSET_LEVEL, ".png", add_level, can_be_drawn},
    {"maps", ASSET_LEVEL, ".tmj", add_map, nullptr},
    {"sounds", ASSET_SOUND, ".wav", add_audio, nullptr},
    {"music", ASSET_MUSIC, ".mod", add_audio, nullptr},
    {"text", ASSET_DIALOGUE | ASSET_PAGE | ASSET_LEVEL, ".txt", add_text, has_text},
};

static bool belongs_in(const TopFolder *top, Library library, Asset *asset)
{
    return asset->kind & top->kinds &&
           (top->is_wanted == nullptr || top->is_wanted(library, asset));
}

/* So that the gallery knows which files belong together. */
static void note_source(FolderBuilder *builder, size_t first, const Asset *asset)
{
    for (size_t i = first; i < builder->entries->len; i++) {
        Meaning *meaning = &g_array_index(builder->entries, RetroarcEntry, i).node->meaning;
        if (meaning->kind == MEANS_VIEW)
            *meaning = (Meaning){MEANS_ENTRY_VIEW, .id = asset_number(asset)};
    }
}

static bool fill_top_folder(FolderBuilder *builder)
{
    const Assets *own = library_own(library_of(builder));
    const TopFolder *top = &TOP_FOLDERS[builder->item];
    assets_load(own, top->kinds);
    for (Asset *asset = own->all; asset < own->all + own->entries->len; asset++) {
        if (!belongs_in(top, library_of(builder), asset))
            continue;
        const size_t first = builder->entries->len;
        if (asset_load(asset))
            top->add(builder, asset);
        else if (asset->failure != nullptr)
            builder_add_failure(builder, file_name(asset, top->ending), asset->failure);
        note_source(builder, first, asset);
    }
    return true;
}

void folders_add(Archive *archive, FolderBuilder *builder)
{
    Loans loans = loans_new(archive->tree); /* a folder's being there tells next to nothing */
    const Library library = {archive, &loans};
    const Assets *own = library_own(library);
    for (uint32_t i = 0; i < G_N_ELEMENTS(TOP_FOLDERS); i++) {
        bool has_files = false;
        for (size_t at = 0; !has_files && at < own->entries->len; at++)
            has_files = belongs_in(&TOP_FOLDERS[i], library, &own->all[at]);
        builder_add_folder_if(builder, has_files, TOP_FOLDERS[i].name,
                              (FolderRecipe){fill_top_folder, archive, i});
    }
}

static void name_assets(const Assets *own, unsigned kinds, Names *names)
{
    static const char *const ENDINGS[] = {"",
                                          ".png",
                                          ".json",
                                          ".pixi.json",
                                          TILESET_ENDING,
                                          ACTORS_PICTURE_ENDING,
                                          ACTORS_FOLDER_ENDING,
                                          nullptr};
    for (Asset *asset = own->all; asset < own->all + own->entries->len; asset++) {
        g_autofree char *stem = asset->kind & kinds ? name_clean_stem(asset->entry->name) : nullptr;
        if (stem == nullptr)
            continue;
        char *claimed = names_claim_stem(names, asset->stem != nullptr ? asset->stem : stem,
                                         asset->kind == ASSET_LEVEL ? ENDINGS : SPRITE_ENDINGS);
        g_free(asset->stem);
        asset->stem = claimed;
    }
}

void folders_name_assets(const Assets *own)
{
    /* Kinds that meet in a folder share their names. Those that come first keep theirs. */
    static const unsigned GROUPS[][2] = {
        {ASSET_PICTURE | ASSET_LEVEL},
        {ASSET_CREATURES | ASSET_ICONS | ASSET_CUTSCENE, ASSET_LETTERS},
        {ASSET_LEVEL, ASSET_DIALOGUE | ASSET_PAGE},
        {ASSET_TILES},
        {ASSET_SOUND},
        {ASSET_MUSIC},
    };
    for (size_t group = 0; group < G_N_ELEMENTS(GROUPS); group++) {
        g_autoptr(Names) names = names_new();
        name_assets(own, GROUPS[group][0], names);
        name_assets(own, GROUPS[group][1], names);
    }
}
