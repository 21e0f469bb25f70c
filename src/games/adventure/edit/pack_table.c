/* A table of data/. It may list just the records, and just the members, that change. */
#include "games/adventure/edit/fields.h"

#include "edit/record.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/views/text_files.h"

static bool (*const READERS[FAMILY_COUNT])(Fields, void *) = {
    [FAMILY_SOUND] = fields_read_sound,
    [FAMILY_TILE] = fields_read_tile,
    [FAMILY_PUZZLE] = fields_read_puzzle,
    [FAMILY_CHARACTER] = fields_read_character,
};

/* A translation can change these too. */
static void claim_texts(EditJob *job, const Edit *edit, Family family, size_t id,
                        const AnyRecord *before, const AnyRecord *now)
{
    if (family == FAMILY_TILE && memcmp(&before->tile.name, &now->tile.name, sizeof(Name)) != 0) {
        g_autofree char *thing = g_strdup_printf("tile %zu", id);
        job_claim(job, edit, thing, now->tile.name.bytes, name_text(&now->tile.name).size);
    }
    for (size_t i = 0; family == FAMILY_PUZZLE && i < PUZZLE_TEXTS; i++) {
        g_autofree char *thing = g_strdup_printf("puzzle %zu %s", id, puzzle_text_name(i));
        if (before->puzzle.texts[i].bytes != now->puzzle.texts[i].bytes)
            job_claim(job, edit, thing, now->puzzle.texts[i].bytes, now->puzzle.texts[i].size);
    }
}

static void take_row(EditJob *job, const Edit *edit, Family family, const json_t *row)
{
    const Editor *editor = job->state;
    RetroarcError error;
    Reader reader = reader_of(editor->model->game, &error);
    const json_int_t id = json_integer_at(row, "id");
    const bool may_exist = id >= 0 && (size_t)id < game_data_count(&reader, family);
    g_autoptr(json_t) shown = may_exist ? game_data_record(&reader, family, (size_t)id) : nullptr;
    if (json_equal(row, shown) || (json_object_size(row) == 1 && edit->part_digests != nullptr))
        return;
    const bool is_new = !json_is_object(shown);
    void *record = is_new ? editor_record(editor, family, id, &error)
                          : model_record(editor->model, family, (size_t)id);
    AnyRecord before = {};
    if (record != nullptr)
        memcpy(&before, record, model_record_size(family));
    if (record == nullptr || !READERS[family]((Fields){&reader, editor, row, shown}, record)) {
        job_refuse(job, edit->path, "%s %" JSON_INTEGER_FORMAT ": %s", family_noun(family), id,
                   error.message);
    } else if (is_new || memcmp(&before, record, model_record_size(family)) != 0) {
        if (!is_new && edit->part_digests != nullptr &&
            (size_t)id >= json_array_size(edit->part_digests))
            job_refuse(
                job, edit->path,
                "it adds %s %" JSON_INTEGER_FORMAT
                ", but the original has one of that number already; the next free one is %zu",
                family_noun(family), id, model_count(editor->base, family));
        claim_texts(job, edit, family, (size_t)id, &before, record);
        job_say(job, RETROARC_PACKED, edit->path, "%s %" JSON_INTEGER_FORMAT " %s",
                family_noun(family), id, is_new ? "added" : "changed");
    }
}

/* A table with most of the records is a whole one, from which some have been taken out. */
static bool check_rows(const Edit *edit, const json_t *table, size_t count, RetroarcError *error)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, nullptr);
    if (!json_is_array(table))
        return FAIL(error, EINVAL, "it must be a list of records, in square brackets");
    size_t in_place = 0;
    for (size_t i = 0; i < json_array_size(table); i++) {
        const json_t *row = json_array_get(table, i);
        const int64_t id = json_integer_at(row, "id");
        in_place += json_is_null(row) || (size_t)id < count;
        if (!json_is_null(row) && !json_is_integer(json_object_get(row, "id")))
            return FAIL(error, EINVAL, "record %zu of the list has no 'id'", i + 1);
        if (!json_is_null(row) && !g_hash_table_add(seen, g_memdup2(&id, sizeof id)))
            return FAIL(error, EINVAL,
                        "the 'id' %" G_GINT64_FORMAT
                        " is in it twice; a new record takes the next free one, %zu",
                        id, count);
    }
    return edit->is_exact || in_place >= count || in_place <= MAX(count * 3 / 4, 3) ||
           FAIL(error, EINVAL,
                "records are missing from it, but none can be removed, since the others would "
                "change their numbers");
}

bool pack_table(EditJob *job, const Edit *edit)
{
    if (edit->meaning.kind != MEANS_TABLE)
        return false;
    const Family family = edit->meaning.id;
    const Editor *editor = job->state;
    RetroarcError error;
    g_autoptr(json_t) table = json_from_file(edit->bytes, &error);
    const size_t count = edit->part_digests != nullptr ? json_array_size(edit->part_digests)
                                                       : model_count(editor->base, family);
    if (table == nullptr || !check_rows(edit, table, count, &error)) {
        job_refuse(job, edit->path, "%s", error.message);
        return true;
    }
    record_drop_unchanged_members(edit->part_digests, table);
    for (size_t i = 0; i < json_array_size(table); i++)
        if (!json_is_null(json_array_get(table, i)))
            take_row(job, edit, family, json_array_get(table, i));
    return true;
}
