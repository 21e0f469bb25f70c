#include "edit/entries.h"

#include "base/charset.h"
#include "base/names.h"

#define RAW "raw/"

static void clear_entry(void *element)
{
    EditedEntry *entry = element;
    if (entry->name != nullptr)
        g_string_free(entry->name, TRUE);
    blob_unref(entry->bytes);
}

void *entries_begin_editing(EditJob *job, [[maybe_unused]] RetroarcError *error)
{
    EditedEntries *entries = g_array_new(FALSE, TRUE, sizeof(EditedEntry));
    g_array_set_clear_func(entries, clear_entry);
    return g_array_set_size(entries, job->archive->entries->len);
}

Blob *entries_load(const EditJob *job, size_t index, RetroarcError *error)
{
    const Entry *entry = entries_at(job->archive->entries, index);
    Blob *edited = edited_entry_at(job->state, index)->bytes;
    if (edited != nullptr)
        return blob_ref(edited);
    return entry->decompressed != nullptr
               ? source_load(entry->decompressed, source_whole(entry->decompressed), error)
               : source_load(job->archive->source, entry->span, error);
}

void entries_set(const EditJob *job, size_t index, Blob *bytes)
{
    EditedEntry *entry = edited_entry_at(job->state, index);
    blob_unref(entry->bytes);
    entry->bytes = bytes;
}

static bool claim(EditJob *job, const Edit *edit, const char *name, const char *way)
{
    g_autofree char *upper = g_utf8_strup(name, -1);
    return job_claim(job, edit, upper, way, strlen(way));
}

bool entries_claim_whole(EditJob *job, const Edit *edit)
{
    return claim(job, edit, job->archive->raw_names->pdata[edit->meaning.id], edit->path);
}

Repainted entries_repaint(EditJob *job, const Edit *edit, Repainting rules)
{
    const char *name = job->archive->raw_names->pdata[edit->meaning.id];
    g_autofree char *thing = g_strdup_printf("picture %u of %s", edit->meaning.part, name);
    Repainted painted = job_repaint(job, edit, thing, rules);
    if (painted.pixels != nullptr && !claim(job, edit, name, ""))
        g_clear_pointer(&painted.pixels, blob_unref);
    return painted;
}

static void add_entry(EditJob *job, const Edit *edit, const char *name)
{
    RetroarcError error;
    g_autoptr(GString) encoded = g_string_new(nullptr);
    g_autoptr(Charset) dos = charset_open("CP437", &error);
    g_autofree char *clean = name_clean(name);
    const bool is_filler = strspn(name, "-") == DOS_NAME_SIZE; /* which ends some tables */
    if (dos == nullptr || !charset_encode(dos, name, encoded, &error)) {
        job_refuse(job, edit->path, "its name: %s", error.message);
    } else if (encoded->len > DOS_NAME_SIZE || strcmp(clean, name) != 0 || is_filler) {
        job_refuse(job, edit->path,
                   "an entry's name must be a plain file name of at most %d letters",
                   DOS_NAME_SIZE);
    } else if (claim(job, edit, name, edit->path)) {
        const EditedEntry entry = {g_steal_pointer(&encoded), blob_ref((Blob *)edit->bytes)};
        g_array_append_val(job->state, entry);
        job_say(job, RETROARC_PACKED, edit->path, "added");
    }
}

bool entries_take_raw(EditJob *job, const Edit *edit, bool may_add)
{
    const bool is_new =
        edit->node == nullptr && may_add && g_ascii_strncasecmp(edit->path, RAW, strlen(RAW)) == 0;
    if (is_new) {
        add_entry(job, edit, edit->path + strlen(RAW));
    } else if (edit->meaning.kind == MEANS_ENTRY && entries_claim_whole(job, edit)) {
        entries_set(job, edit->meaning.id, blob_ref((Blob *)edit->bytes));
        job_say(job, RETROARC_PACKED, edit->path, "replaced");
    }
    return is_new || edit->meaning.kind == MEANS_ENTRY;
}
