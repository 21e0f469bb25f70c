#include "games/adventure/edit/edit.h"

#include "base/names.h"
#include "base/text.h"
#include "formats/po_file.h"
#include "games/adventure/model/texts.h"

typedef struct {
    EditJob *job;
    const Game *game;
    const Edit *edit;
    GTree *entries; /* those not met yet, by context */
    size_t changed;
} Translation;

/* A placeholder may be left out, but one that is misspelt or swapped would show the wrong thing. */
static bool keeps_placeholders(const char *translation, const char *original)
{
    const bool has_any =
        strstr(original, REQUIRED_ITEM) != nullptr || strstr(original, REWARD_ITEM) != nullptr;
    for (const char *brace = strchr(translation, '{'); brace != nullptr;
         brace = strchr(brace + 1, '{')) {
        g_autofree char *inside = g_strndup(brace, strcspn(brace, "}") + 1);
        const bool is_placeholder =
            strcmp(inside, REQUIRED_ITEM) == 0 || strcmp(inside, REWARD_ITEM) == 0;
        if ((has_any || is_placeholder) && strstr(original, inside) == nullptr)
            return false;
    }
    return true;
}

static bool encode(const Game *game, const GameText *text, const PoEntry *entry, GString *bytes,
                   RetroarcError *error)
{
    const size_t most = text_room(game->dialect, text->kind);
    if (!text_same_but_for_code_page(entry->text, text->text))
        return FAIL(
            error, EINVAL,
            "it translates another text than the game has there; update it from text/game.pot");
    if (strstr(entry->translation, "\uFFFD") != nullptr)
        return FAIL(error, EINVAL, "it is not in the character set that the file's header names");
    if (!game_encode(game, entry->translation, text->kind == TEXT_DIALOGUE, bytes, error))
        return false;
    if (!keeps_placeholders(entry->translation, text->text))
        return FAIL(error, EINVAL, "what is in braces must stay as it is in the original");
    const char *repeated = text_repeated_placeholder(entry->translation);
    if (repeated != nullptr)
        return FAIL(error, EINVAL, "%s is in it twice, but the game fills in only the first",
                    repeated);
    return bytes->len <= most ||
           FAIL(error, EINVAL, "it takes %zu bytes, but at most %zu fit", bytes->len, most);
}

static void set_text(const Model *model, const GameText *text, RawText bytes)
{
    const size_t id = (size_t)text->id;
    if (text->kind == TEXT_TILE_NAME) {
        name_set(&((Tile *)model_record(model, FAMILY_TILE, id))->name, bytes);
    } else if (text->kind == TEXT_PUZZLE) {
        ((Puzzle *)model_record(model, FAMILY_PUZZLE, id))->texts[text->place] = bytes;
    } else {
        const Zone *zone = model_record(model, FAMILY_ZONE, id);
        zone->actions.items[text->action].instructions.items[text->place].text = bytes;
    }
}

static void translate(const GameText *text, void *context)
{
    Translation *translation = context;
    const PoEntry *entry = g_tree_lookup(translation->entries, text->context);
    g_tree_remove(translation->entries, text->context);
    if (entry == nullptr || strcmp(entry->translation, text->text) == 0)
        return;
    RetroarcError error;
    g_autoptr(GString) bytes = g_string_new(nullptr);
    if (!encode(translation->game, text, entry, bytes, &error)) {
        job_refuse(translation->job, translation->edit->path, "%s: %s", text->context,
                   error.message);
        return;
    }
    const bool is_same =
        bytes->len == text->raw.size && memcmp(bytes->str, text->raw.bytes, bytes->len) == 0;
    if (is_same ||
        !job_claim(translation->job, translation->edit, text->context, bytes->str, bytes->len))
        return;
    const Model *model = ((const Editor *)translation->job->state)->model;
    set_text(model, text, model_keep(model, bytes->str, bytes->len));
    translation->changed++;
}

static gboolean refuse_unplaced(void *text_context, [[maybe_unused]] void *entry, void *context)
{
    const Translation *translation = context;
    job_refuse(translation->job, translation->edit->path,
               "the game has no text with the context '%s'", (const char *)text_context);
    return FALSE;
}

/* One message for the whole file, if its language needs another code page than the game's. */
static bool check_code_page(const Game *game, const GString *all, RetroarcError *error)
{
    g_autoptr(GString) bytes = g_string_new(nullptr);
    const Encoding *encoding = code_page_encoding(game->code_page, error);
    if (encoding == nullptr || charset_encode(encoding->charset, all->str, bytes, error))
        return encoding != nullptr;
    return !charset_advise(all->str, error); /* or else it is a matter of single entries */
}

/* Leaves out those that are not ready, and counts them. */
static bool sort_entries(EditJob *job, const Edit *edit, const GArray *entries, GTree *by_context,
                         RetroarcError *error)
{
    g_autoptr(GString) all = g_string_new(nullptr);
    size_t fuzzy = 0;
    size_t empty = 0;
    for (size_t i = 0; i < entries->len; i++) {
        PoEntry *entry = &g_array_index(entries, PoEntry, i);
        empty += *entry->translation == '\0';
        fuzzy += *entry->translation != '\0' && entry->is_fuzzy;
        if (*entry->translation == '\0' || entry->is_fuzzy)
            continue;
        if (g_tree_lookup(by_context, entry->context) != nullptr)
            job_refuse(job, edit->path, "the context '%s' is in it twice", entry->context);
        g_tree_insert(by_context, g_strdup(entry->context), entry);
        g_string_append(all, entry->translation);
    }
    if (fuzzy + empty > 0)
        job_say(job, RETROARC_ADVICE, "",
                "%s: %zu fuzzy and %zu untranslated entries keep the original's text", edit->path,
                fuzzy, empty);
    return check_code_page(((const Editor *)job->state)->model->game, all, error);
}

void pack_texts(EditJob *job, const Edit *edit)
{
    const Game *game = ((const Editor *)job->state)->model->game;
    RetroarcError error;
    g_autoptr(GArray) entries = po_read_translations(edit->bytes, &error);
    g_autoptr(GTree) by_context = name_map_new(nullptr);
    Translation translation = {job, game, edit, by_context, 0};
    if (entries == nullptr || !sort_entries(job, edit, entries, by_context, &error)) {
        job_refuse(job, edit->path, "%s", error.message);
        return;
    }
    Reader reader = reader_of(game, &error);
    texts_visit(&reader, translate, &translation);
    if (reader.failed)
        job_refuse(job, edit->path, "%s", error.message);
    g_tree_foreach(by_context, refuse_unplaced, &translation);
    if (translation.changed > 0)
        job_say(job, RETROARC_PACKED, edit->path, "%zu text%s translated", translation.changed,
                text_plural_ending(translation.changed));
}
