#include "games/adventure/edit/edit.h"

#include "base/text.h"
#include "games/adventure/edit/edit.h"
#include "games/adventure/model/index.h"
#include "games/adventure/model/texts.h"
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
    Repainting rules = {0};
    for (unsigned index = 1; index < UINT8_MAX; index++)
        rules.reluctance[index] = cycles_turn_index(dialect, (uint8_t)index)
                                      ? 2
                                      : index < RESERVED || index >= PALETTE_SIZE - RESERVED;
    return rules;
}

static void *read_model(EditJob *job, RetroarcError *error)
{
    Model *model = model_read(game_of(job), job->archive->entries, error);
    return model != NULL ? g_memdup2(&(Editor){.model = model}, sizeof(Editor)) : NULL;
}

static void free_editor(void *editor)
{
    model_free(((Editor *)editor)->model);
    g_free(editor);
}

static void take_picture(EditJob *job, const Edit *edit, const char *thing, RawText *pixels)
{
    const Model *model = ((const Editor *)job->state)->model;
    g_autoptr(Blob) painted =
        job_repaint(job, edit, thing, repainting_for(model->game->dialect)).pixels;
    if (painted != NULL)
        *pixels = model_keep(model, painted->bytes, painted->size);
}

static void take_tile(EditJob *job, const Edit *edit, uint32_t id)
{
    Tile *tile = model_record(((const Editor *)job->state)->model, FAMILY_TILE, id);
    g_autofree char *thing = g_strdup_printf("the picture of tile %u", id);
    take_picture(job, edit, thing, &tile->pixels);
}

static bool take(EditJob *job, const Edit *edit)
{
    const Editor *editor = job->state;
    const Meaning meaning = edit->meaning;
    if (meaning.kind == MEANS_TILE || meaning.kind == MEANS_FRAME)
        take_tile(job, edit, meaning.kind == MEANS_TILE ? meaning.id : meaning.part);
    else if (meaning.kind == MEANS_IMAGE)
        take_picture(job, edit, "the startup picture",
                     &model_section(editor->model, TAG_STUP)->body);
    else if (meaning.kind == MEANS_MAP)
        pack_map(job, edit);
    else if (g_str_has_prefix(edit->path, "text/") && text_has_extension(edit->path, ".po"))
        pack_texts(job, edit);
    else if (g_str_has_prefix(edit->path, "data/gallery/"))
        job_say(job, RETROARC_SKIPPED, edit->path, "the gallery is not part of the game");
    else if (edit->node == NULL && g_str_has_prefix(edit->path, "sounds/"))
        job_say(job, RETROARC_SKIPPED, edit->path,
                "sounds are files beside the archive, not in it");
    else
        return false;
    return true;
}

static Blob *write_model(EditJob *job, G_GNUC_UNUSED RetroarcError *error)
{
    const Editor *editor = job->state;
    if (editor->switched > 0)
        job_say(job, RETROARC_SKIPPED, editor->first_switched,
                "the 'enabled' of %zu hotspot%s, here and in later maps: the game sets that by the "
                "type",
                editor->switched, text_plural_ending(editor->switched));
    return model_write(editor->model);
}

/* Nothing in the file names its code page, so the result's may be taken for another. */
static void review(EditJob *job, const Source *result)
{
    RetroarcError error;
    g_autoptr(Entries) entries = entries_new();
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Game) game = game_read(result, NULL, entries, problems, &error);
    const Encoding *meant = code_page_encoding(game_of(job)->code_page, &error);
    const Encoding *found = game != NULL ? code_page_encoding(game->code_page, &error) : NULL;
    if (meant == NULL || found == NULL) {
        job_refuse(job, "", "%s", error.message);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    texts_sample(game, text);
    if (!charsets_agree(meant->charset, found->charset, text))
        job_say(job, RETROARC_ADVICE, "",
                "the result's text is in %s, but retroarc will take it for %s; open it with -o "
                "encoding=%s",
                meant->name, found->name, meant->name);
}

const Packer ADVENTURE_PACKER = {read_model, take, write_model, free_editor, review};
