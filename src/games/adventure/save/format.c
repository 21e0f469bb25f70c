/* Saved games of Yoda Stories and Indiana Jones. */
#include "games/adventure/save/views.h"

#include "games/adventure/views/folders.h"

typedef struct {
    Save *save;
    Adventure adventure; /* of the save's own zones */
    const Archive *data_file;
} OpenSave;

static bool fill_images(FolderBuilder *builder)
{
    const Save *save = builder->subject;
    for (uint32_t world = 0; world < WORLD_COUNT; world++)
        if (save->worlds[world].side > 0)
            builder_add_picture(builder, g_strconcat(save->worlds[world].name, ".png", nullptr),
                                world_picture(save, world));
    return true;
}

static bool write_tiled_world(TextJob *job)
{
    return world_write_tiled(job->out, job->subject, job->item, job->error);
}

static bool fill_maps(FolderBuilder *builder)
{
    OpenSave *open = builder->subject;
    const Save *save = open->save;
    for (uint32_t world = 0; world < WORLD_COUNT; world++)
        if (save->worlds[world].side > 0)
            builder_add_text(builder, g_strconcat(save->worlds[world].name, ".world", nullptr),
                             (TextRecipe){write_tiled_world, save, .item = world});
    builder->subject = &open->adventure;
    return fill_zones(builder);
}

static bool write_json(TextJob *job)
{
    return save_write_json(job->out, job->subject, job->error);
}

static bool write_gallery_table(TextJob *job)
{
    g_string_append(job->out, "window.gameTables.save = ");
    return write_json(job);
}

static bool fill_gallery(FolderBuilder *builder)
{
    OpenSave *open = builder->subject;
    builder_add_text(builder, g_strdup("save.js"),
                     (TextRecipe){write_gallery_table, .subject = open->save});
    builder->subject = &open->adventure;
    return fill_gallery_data(builder);
}

static bool fill_data(FolderBuilder *builder)
{
    OpenSave *open = builder->subject;
    builder_add_text(builder, g_strdup("save.json"),
                     (TextRecipe){write_json, .subject = open->save});
    builder_add_folder(builder, g_strdup("gallery"), (FolderRecipe){fill_gallery, open, 0});
    return true;
}

static bool write_walkthrough(TextJob *job)
{
    return walkthrough_write(job->out, job->subject, job->error);
}

static void fill_top(Archive *archive, FolderBuilder *builder)
{
    OpenSave *open = archive->state;
    open->adventure = adventure_of(&open->save->game, archive->tree);
    open->adventure.top_folder = builder->node;
    builder_add_folder(builder, g_strdup("images"), (FolderRecipe){fill_images, open->save, 0});
    builder_add_folder(builder, g_strdup("zones"),
                       (FolderRecipe){fill_zones, &open->adventure, VIEW_PICTURE});
    builder_add_folder(builder, g_strdup("maps"), (FolderRecipe){fill_maps, open, VIEW_MAP});
    builder_add_folder(builder, g_strdup("data"), (FolderRecipe){fill_data, open, 0});
    builder_add_text(builder, g_strdup("walkthrough.txt"),
                     (TextRecipe){write_walkthrough, .subject = open->save});
}

static const Game *game_of(const Archive *data_file)
{
    return ((const Adventure *)data_file->state)->game;
}

static const char *usual_name(Dialect dialect)
{
    return dialect == DIALECT_DTA ? "YODESK.DTA" : "DESKTOP.DAW";
}

/* Higher is better: it reads without a problem, and then it is the file that the game loads. */
static int rank_fit(const Source *source, const Game *data)
{
    g_autoptr(Entries) entries = entries_new();
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Save) save = save_read(source, data, entries, problems, &(RetroarcError){});
    if (save == nullptr)
        return 0;
    return (problems->len == 0 ? 4 : 2) +
           (g_ascii_strcasecmp(data->source->name, usual_name(data->dialect)) == 0);
}

/* The nearest that fits best. Its archive is nullptr if there is none of that game. */
static Lender choose_data_file(const Source *source, Dialect dialect, const GArray *lenders)
{
    Lender best = {};
    int best_rank = -1;
    for (size_t i = 0; i < lenders->len; i++) {
        const Lender lender = g_array_index(lenders, Lender, i);
        if (best_rank >= 4 && lender.archive->neighbours != best.archive->neighbours)
            break;
        const Game *data = game_of(lender.archive);
        const int rank = data->dialect == dialect ? rank_fit(source, data) : -1;
        if (rank > best_rank) {
            best = lender;
            best_rank = rank;
        }
    }
    return best;
}

static bool find_data_file(const Archive *archive, Lender *data_file, RetroarcError *error)
{
    const Source *source = archive->source;
    uint8_t head[SOURCE_HEAD_SIZE];
    Dialect dialect = DIALECT_DTA;
    if (!source_head(source, head, error))
        return false;
    save_identify(head, &dialect);
    Loans loans = loans_new(archive->tree);
    g_autoptr(GArray) lenders = borrow_data_files(&loans, archive, &ADVENTURE_FORMAT);
    *data_file = choose_data_file(source, dialect, lenders);
    if (loans.failure != nullptr &&
        (data_file->archive == nullptr || error_is_passing(loans.failure)))
        return FAIL_WITH(error, loans.failure);
    return data_file->archive != nullptr ||
           FAIL(error, ERROR_NO_DATA_FILE,
                "%s: a saved game of %s needs that game's data file, %s; %s", source->path,
                game_title(dialect), usual_name(dialect),
                archive->tree->chosen_games != nullptr
                    ? "-o game= names no such file"
                    : "put it beside the save, or name it with -o game=FILE");
}

static bool read_index(Archive *archive, RetroarcError *error)
{
    Lender lender;
    if (!find_data_file(archive, &lender, error))
        return false;
    const Game *data = game_of(lender.archive);
    Save *save = save_read(archive->source, data, archive->entries, archive->problems, error);
    if (save == nullptr && error->code == EINVAL) {
        const RetroarcError cause = *error;
        if (problems_find(lender.archive->problems, RETROARC_DAMAGE) != nullptr)
            return FAIL(error, ERROR_NO_DATA_FILE, "%s: it does not fit %s, which is damaged: %s",
                        archive->source->path, data->source->name, cause.message);
        return FAIL(error, ERROR_NO_DATA_FILE,
                    "%s: it does not fit %s: %s; unless it is damaged, name the data file that it "
                    "was saved with, by -o game=FILE",
                    archive->source->path, data->source->name, cause.message);
    }
    if (save == nullptr)
        return source_blame(archive->source, error);
    const Problem *note = problems_find(lender.archive->problems, RETROARC_NOTE);
    if (note != nullptr) {
        g_autofree char *message = g_strdup_printf("%s: %s", data->source->name, note->message);
        problems_add_release_note(archive->problems, message);
    }
    archive->state = g_memdup2(&(OpenSave){save, .data_file = lender.archive}, sizeof(OpenSave));
    archive->kind = "wld";
    archive->title =
        data->dialect == DIALECT_DTA ? "Yoda Stories, a saved game" : "Indiana Jones, a saved game";
    archive_rely_on(archive, lender);
    return true;
}

static void free_state(void *open)
{
    save_free(((OpenSave *)open)->save);
    g_free(open);
}

static bool describe(const Archive *archive, Manifest *manifest, RetroarcError *error)
{
    const Archive *data_file = ((const OpenSave *)archive->state)->data_file;
    manifest->data_file = data_file->source->name;
    return data_file->format->describe(data_file, manifest, error);
}

static bool identify(const Probe *probe)
{
    return save_identify(probe->head, &(Dialect){});
}

static const unsigned char GALLERY_SCRIPT[] = {
#embed "games/adventure/views/gallery_zones.js" suffix(, )
#embed "games/adventure/views/gallery_uses.js" suffix(, )
#embed "games/adventure/views/gallery.js" suffix(, )
#embed "games/adventure/save/gallery.js" suffix(, )
    0};

const Format SAVE_FORMAT = {
    .description = "saved games (WLD)",
    .extensions = (const char *const[]){".wld", nullptr},
    .identify = identify,
    .read_index = read_index,
    .fill = fill_top,
    .free_state = free_state,
    .describe = describe,
    .needs_data_file = true,
    .raw_extension = ".bin",
    .gallery_script = GALLERY_SCRIPT,
    .gallery_lists_files = true,
};
