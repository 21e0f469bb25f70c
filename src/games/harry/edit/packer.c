#include "games/harry/edit/edit.h"

#include "base/text.h"
#include "games/harry/model/bank.h"

/* Takes `bytes`, which is nullptr after an error. */
static void replace_entry(EditJob *job, const Edit *edit, const Asset *asset, Blob *bytes,
                          RetroarcError *error)
{
    g_autoptr(Blob) changed = bytes;
    g_autoptr(Blob) old = changed != nullptr ? asset_bytes(asset, error) : nullptr;
    if (old == nullptr) {
        job_refuse(job, edit->path, "%s", error->message);
    } else if (!blobs_equal(old, changed) && entries_claim_whole(job, edit)) {
        entries_set(job, edit->meaning.id, g_steal_pointer(&changed));
        job_say(job, RETROARC_PACKED, edit->path, "changed %s", asset->entry->name);
    }
}

/* Says where a changed view can be edited instead. False if there is nothing to say. */
static bool redirect(EditJob *job, const Edit *edit)
{
    const bool is_text = g_str_has_prefix(edit->path, "text/");
    const bool is_picture = edit->node != nullptr && file_picture(edit->node) != nullptr;
    g_autoptr(Blob) own = edit->node != nullptr && (is_text || is_picture)
                              ? job_read(edit->node, &(RetroarcError){})
                              : nullptr;
    if (own == nullptr || files_mean_the_same(edit->path, edit->bytes, own))
        return false;
    const bool is_of_tiles =
        g_str_has_suffix(edit->path, TILESET_ENDING) || g_str_has_prefix(edit->path, "levels/");
    /* Version 0.2 drew some of these otherwise, and left no record of what it wrote. */
    job_say(job, is_text || job->is_unrecorded_copy ? RETROARC_SKIPPED : RETROARC_REFUSED,
            edit->path, "it is only made from the game's data; edit that in %s",
            is_text       ? "raw/, or a level's hints in its map"
            : is_of_tiles ? "tiles/"
                          : "sprites/");
    return true;
}

static bool take(EditJob *job, const Edit *edit)
{
    Loans loans = loans_new(job->archive->tree);
    const Library library = {job->archive, &loans};
    const Asset *asset = &library_own(library)->all[edit->meaning.id];
    RetroarcError error;
    if (edit->meaning.kind == MEANS_IMAGE || edit->meaning.kind == MEANS_FRAME)
        pack_picture(job, edit, library, asset);
    else if (edit->meaning.kind == MEANS_MAP)
        replace_entry(job, edit, asset, pack_level(job, edit, scene_of(library, asset), &error),
                      &error);
    else if (edit->meaning.kind == MEANS_SOUND && asset->kind == ASSET_SOUND)
        replace_entry(job, edit, asset,
                      sound_from_wav(edit->bytes, sound_rate(asset->entry->name), &error), &error);
    else if (edit->meaning.kind == MEANS_SOUND)
        replace_entry(job, edit, asset, music_from_module(edit->bytes, &error), &error);
    else
        return entries_take_raw(job, edit, library_own(library)->is_bank) || redirect(job, edit);
    return true;
}

static Blob *write_result(EditJob *job, RetroarcError *error)
{
    const Archive *archive = job->archive;
    return ((const Assets *)archive->state)->is_bank
               ? bank_write(archive->source, archive->entries, job->state, error)
               : entries_load(job, 0, error);
}

/* The shareware finds its entries only through the FAT that is named after their bank. */
static void write_index(EditJob *job, const Archive *result)
{
    const char *bank = job->archive->source->name;
    if (!((const Assets *)result->state)->is_bank || bank_is_compressed(result->entries))
        return;
    g_autofree char *name = g_strdup_printf("%.*s.FAT", (int)text_stem_length(bank), bank);
    Loans loans = loans_new(result->tree);
    RetroarcError error;
    const Member *member = borrow_file(&loans, job->archive, nullptr, name, &error);
    if (member != nullptr ? member->source == nullptr : error.code == ENOENT)
        return;
    g_autoptr(Blob) old = member != nullptr
                              ? source_load(member->source, source_whole(member->source), &error)
                              : nullptr;
    g_autoptr(Blob) index =
        old != nullptr ? bank_write_index(result->source, result->entries, old, &error) : nullptr;
    if (index == nullptr)
        job_refuse(job, "", "%s", error.message);
    else if (!blobs_equal(old, index))
        job_replace_neighbour(job, member->source, index);
}

static void review(EditJob *job, const Archive *result)
{
    const Assets *assets = result->state;
    const EditedEntries *edited = job->state;
    for (Asset *asset = assets->all; asset < assets->all + MIN(assets->entries->len, edited->len);
         asset++)
        if (asset->kind == ASSET_LEVEL &&
            edited_entry_at(edited, asset_number(asset))->bytes != nullptr && asset_load(asset) &&
            asset->level->actors->len > MOST_ACTORS)
            job_refuse(job, "", "%s has %u actors, and the game has room for %d",
                       asset->entry->name, asset->level->actors->len, MOST_ACTORS);
    write_index(job, result);
}

const Packer HARRY_PACKER = {entries_begin_editing, take, write_result,
                             .free_state = (GDestroyNotify)g_array_unref, .review = review};
