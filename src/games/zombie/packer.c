/* The model is an array of Sb0Entry, also for a lone file. */
#include "games/zombie/sb0.h"

#include "base/charset.h"
#include "base/limits.h"
#include "base/names.h"
#include "games/zombie/hsi.h"

#define RAW "raw/"

static void clear_entry(void *element)
{
    Sb0Entry *entry = element;
    if (entry->name != NULL)
        g_string_free(entry->name, TRUE);
    blob_unref(entry->bytes);
}

static void *read_model(EditJob *job, G_GNUC_UNUSED RetroarcError *error)
{
    GArray *entries = g_array_new(FALSE, TRUE, sizeof(Sb0Entry));
    g_array_set_clear_func(entries, clear_entry);
    return g_array_set_size(entries, job->archive->entries->len);
}

static bool has_table(const EditJob *job)
{
    return strcmp(job->archive->kind, "sb0") == 0;
}

/* The entry's bytes, with the edits so far. */
static Blob *load_entry(const EditJob *job, size_t index, RetroarcError *error)
{
    Blob *edited = g_array_index((GArray *)job->state, Sb0Entry, index).bytes;
    return edited != NULL ? blob_ref(edited)
                          : source_load(job->archive->source,
                                        entries_at(job->archive->entries, index)->span, error);
}

/* Takes `bytes`. */
static void set_entry(const EditJob *job, size_t index, Blob *bytes)
{
    Sb0Entry *entry = &g_array_index((GArray *)job->state, Sb0Entry, index);
    blob_unref(entry->bytes);
    entry->bytes = bytes;
}

/* An entry may be edited either whole, by one file, or through its pictures. */
static bool claim_entry(EditJob *job, const Edit *edit, const char *name, const char *way)
{
    g_autofree char *upper = g_utf8_strup(name, -1);
    return job_claim(job, edit, upper, way, strlen(way));
}

static void add_entry(EditJob *job, const Edit *edit, const char *name)
{
    RetroarcError error;
    g_autoptr(GString) encoded = g_string_new(NULL);
    g_autoptr(Charset) dos = charset_open("CP437", &error);
    g_autofree char *clean = name_clean(name);
    if (dos == NULL || !charset_encode(dos, name, encoded, &error)) {
        job_refuse(job, edit->path, "its name: %s", error.message);
    } else if (encoded->len > SB0_NAME_SIZE || strcmp(clean, name) != 0 ||
               strspn(name, "-") == SB0_NAME_SIZE) {
        job_refuse(job, edit->path,
                   "an entry's name must be a plain file name of at most %d letters",
                   SB0_NAME_SIZE);
    } else if (claim_entry(job, edit, name, edit->path)) {
        const Sb0Entry entry = {g_steal_pointer(&encoded), blob_ref((Blob *)edit->bytes)};
        g_array_append_val(job->state, entry);
        job_say(job, RETROARC_PACKED, edit->path, "added");
    }
}

static void replace_entry(EditJob *job, const Edit *edit)
{
    if (!claim_entry(job, edit, job->archive->raw_names->pdata[edit->meaning.id], edit->path))
        return;
    set_entry(job, edit->meaning.id, blob_ref((Blob *)edit->bytes));
    job_say(job, RETROARC_PACKED, edit->path, "replaced");
}

static Blob *replace_frame(Blob *file, uint32_t number, Repainted painted)
{
    g_autoptr(Source) source = source_in_memory(file, "", "");
    FrameBudget budget = LIMIT_FRAMES_PER_ARCHIVE;
    const RetroarcError *failure = NULL;
    g_autoptr(GArray) frames =
        spr_read(source, &(Entry){.span = source_whole(source)}, &budget, NULL, &failure);
    if (number >= frames->len)
        return NULL;
    return frame_replace(file, &g_array_index(frames, StoredFrame, number), (uint16_t)painted.width,
                         (uint16_t)painted.height, painted.pixels);
}

static void take_picture(EditJob *job, const Edit *edit)
{
    const Meaning meaning = edit->meaning;
    const char *name = job->archive->raw_names->pdata[meaning.id];
    g_autofree char *thing = g_strdup_printf("picture %u of %s", meaning.part, name);
    const Repainted painted = job_repaint(job, edit, thing, (Repainting){.may_resize = true});
    g_autoptr(Blob) pixels = painted.pixels;
    if (pixels == NULL || !claim_entry(job, edit, name, ""))
        return;
    RetroarcError error;
    error_format(&error, EINVAL, "with the other edits, its frames could not be told apart");
    g_autoptr(Blob) file = load_entry(job, meaning.id, &error);
    Blob *changed = NULL;
    if (file != NULL && meaning.kind == MEANS_FRAME)
        changed = replace_frame(file, meaning.part, painted);
    else if (file != NULL)
        changed =
            hsi_replace_pixels(file, (uint16_t)painted.width, (uint16_t)painted.height, pixels);
    if (changed != NULL)
        set_entry(job, meaning.id, changed);
    else
        job_refuse(job, edit->path, "%s", error.message);
}

static bool take(EditJob *job, const Edit *edit)
{
    if (edit->meaning.kind == MEANS_ENTRY)
        replace_entry(job, edit);
    else if (edit->meaning.kind == MEANS_IMAGE || edit->meaning.kind == MEANS_FRAME)
        take_picture(job, edit);
    else if (has_table(job) && g_ascii_strncasecmp(edit->path, RAW, strlen(RAW)) == 0)
        add_entry(job, edit, edit->path + strlen(RAW));
    else
        return false;
    return true;
}

static Blob *write_model(EditJob *job, RetroarcError *error)
{
    const Archive *archive = job->archive;
    return has_table(job) ? sb0_write(archive->source, archive->entries, job->state, error)
                          : load_entry(job, 0, error);
}

const Packer ZOMBIE_PACKER = {read_model, take, write_model,
                              .free_state = (GDestroyNotify)g_array_unref};
