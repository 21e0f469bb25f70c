#include "games/adventure/edit/edit.h"

#include "base/text.h"
#include "games/adventure/model/index.h"
#include "games/adventure/model/texts.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/views/folders.h"
#include "games/adventure/views/pictures.h"

static const Game *game_of(const EditJob *job)
{
    return ((const Adventure *)job->archive->state)->game;
}

/* Windows keeps the entries near both ends of a palette for its own colours. */
static Repainting repainting_for(Dialect dialect)
{
    enum { RESERVED = 10 };
    Repainting rules = {};
    for (unsigned index = 1; index < UINT8_MAX; index++)
        rules.reluctance[index] = cycles_turn_index(dialect, (uint8_t)index)
                                      ? 2
                                      : index < RESERVED || index >= PALETTE_SIZE - RESERVED;
    return rules;
}

static void *read_model(EditJob *job, RetroarcError *error)
{
    g_autoptr(Model) base = model_read(game_of(job), job->archive->entries, error);
    Model *model =
        base != nullptr ? model_read(game_of(job), job->archive->entries, error) : nullptr;
    if (model == nullptr)
        return nullptr;
    const Editor editor = {model, g_steal_pointer(&base),
                           .renumberings = g_array_new(FALSE, FALSE, sizeof(Renumbering))};
    return g_memdup2(&editor, sizeof editor);
}

static void free_editor(void *state)
{
    Editor *editor = state;
    model_free(editor->model);
    model_free(editor->base);
    g_array_unref(editor->renumberings);
    g_free(editor->first_switched);
    g_free(editor);
}

void *editor_record(const Editor *editor, Family family, json_int_t id, RetroarcError *error)
{
    const json_int_t most = model_capacity(editor->model, family);
    if (id >= 0 && (id < most || (size_t)id < model_count(editor->base, family)))
        return model_has(editor->model, family, (size_t)id)
                   ? model_record(editor->model, family, (size_t)id)
                   : model_add(editor->model, family, (size_t)id);
    error_format(error, EINVAL, "the game has room for only %" JSON_INTEGER_FORMAT " %ss", most,
                 family_noun(family));
    return nullptr;
}

static void take_picture(EditJob *job, const Edit *edit, const char *thing, RawText *pixels)
{
    const Model *model = ((const Editor *)job->state)->model;
    g_autoptr(Blob) painted =
        job_repaint(job, edit, thing, repainting_for(model->game->dialect)).pixels;
    if (painted != nullptr)
        *pixels = model_keep(model, painted->bytes, painted->size);
}

static void take_tile(EditJob *job, const Edit *edit, uint32_t id)
{
    const Editor *editor = job->state;
    RetroarcError error;
    const bool has_flags = model_has(editor->model, FAMILY_TILE, id);
    Tile *tile = editor_record(editor, FAMILY_TILE, id, &error);
    if (tile == nullptr) {
        job_refuse(job, edit->path, "%s", error.message);
        return;
    }
    g_autofree char *thing = g_strdup_printf("the picture of tile %u", id);
    Edit painting = *edit;
    painting.picture = tile_picture(game_of(job), id);
    const bool is_new = !model_has(editor->base, FAMILY_TILE, id) && !edit->is_exact;
    painting.picture.transparent = is_new || !has_flags || (tile->flags & TILE_TRANSPARENT) != 0;
    take_picture(job, &painting, thing, &tile->pixels);
    if (is_new && memchr(tile->pixels.bytes, 0, TILE_PIXELS) != nullptr)
        tile->flags |= TILE_TRANSPARENT;
    /* Without a record, a new tile is a floor, unless one can see through it. */
    if (!has_flags) {
        tile->flags = memchr(tile->pixels.bytes, 0, TILE_PIXELS) != nullptr ? TILE_TRANSPARENT : 0;
        tile_set_kind(&tile->flags, tile->flags != 0 ? "object" : "floor");
        job_say(job, RETROARC_PACKED, edit->path, "tile %u added, of the kind '%s'", id,
                tile_kind_name(tile_kind(tile->flags)));
    }
}

/* Whether the path is such as "maps/658.tmj", whether or not the tree has it. */
static bool is_numbered(const char *path, const char *folder, const char *extension, uint32_t *id)
{
    const char *name = path + MIN(strlen(folder), strlen(path));
    const size_t digits = strspn(name, "0123456789");
    *id = (uint32_t)MIN(g_ascii_strtoull(name, nullptr, 10), UINT32_MAX);
    return g_ascii_strncasecmp(path, folder, strlen(folder)) == 0 && digits > 0 &&
           g_ascii_strcasecmp(name + digits, extension) == 0;
}

/* Each may name what those before it add. A translation is of the original's scripts. */
static int rank(const char *path)
{
    static const char *const ENDINGS[] = {"tiles.json", "sounds.json", ".json",
                                          ".png",       ".po",         ".tmj"};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    size_t place = 0;
    while (place < G_N_ELEMENTS(ENDINGS) && !g_str_has_suffix(lower, ENDINGS[place]))
        place++;
    return (int)place;
}

static bool take(EditJob *job, const Edit *edit)
{
    const Editor *editor = job->state;
    const Meaning meaning = edit->meaning;
    const char *path = edit->path;
    uint32_t id = 0;
    if (meaning.kind == MEANS_TILE || meaning.kind == MEANS_FRAME)
        take_tile(job, edit, meaning.kind == MEANS_TILE ? meaning.id : meaning.part);
    else if (meaning.kind == MEANS_IMAGE)
        take_picture(job, edit, "the startup picture",
                     &model_section(editor->model, TAG_STUP)->body);
    else if (is_numbered(path, "tiles/", ".png", &id))
        take_tile(job, edit, id);
    else if (is_numbered(path, "maps/", ".tmj", &id))
        pack_map(job, edit, id);
    else if (is_numbered(path, "scripts/", ".txt", &id))
        pack_script(job, edit, id);
    else if (text_has_extension(path, ".po") &&
             g_ascii_strncasecmp(path, "text/", strlen("text/")) == 0)
        pack_texts(job, edit);
    else if (text_has_extension(path, ".po"))
        job_refuse(job, path, "a PO file belongs in text/");
    else if (g_str_has_prefix(path, "data/gallery/"))
        job_say(job, RETROARC_SKIPPED, path, "the gallery is not part of the game");
    else
        return pack_table(job, edit);
    return true;
}

static Blob *write_model(EditJob *job, [[maybe_unused]] RetroarcError *error)
{
    const Editor *editor = job->state;
    for (size_t i = 0; i < editor->renumberings->len; i++)
        pack_renumbering(job, &g_array_index(editor->renumberings, Renumbering, i));
    if (job->refusals == 0)
        rules_check(job);
    if (editor->switched > 0)
        job_say(job, RETROARC_SKIPPED, editor->first_switched,
                "the 'enabled' of %zu hotspot%s, here and in later maps: the game sets that by the "
                "type",
                editor->switched, text_plural_ending(editor->switched));
    return model_write(editor->model);
}

/* Nothing in the file names its code page, so the result's may be taken for another. */
static void review(EditJob *job, const Archive *result)
{
    RetroarcError error;
    g_autoptr(Entries) entries = entries_new();
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Game) game = game_read(result->source, nullptr, entries, problems, &error);
    const Encoding *meant = code_page_encoding(game_of(job)->code_page, &error);
    const Encoding *found = game != nullptr ? code_page_encoding(game->code_page, &error) : nullptr;
    if (meant == nullptr || found == nullptr) {
        job_refuse(job, "", "%s", error.message);
        return;
    }
    g_autoptr(GString) text = g_string_new(nullptr);
    texts_sample(game, text);
    if (!charsets_agree(meant->charset, found->charset, text))
        job_say(job, RETROARC_ADVICE, "",
                "the result's text is in %s, but retroarc will take it for %s; open it with -o "
                "encoding=%s",
                meant->name, found->name, meant->name);
}

const Packer ADVENTURE_PACKER = {read_model, take, write_model,   free_editor,
                                 review,     rank, adventure_diff};
