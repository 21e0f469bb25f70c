#include "games/zombie/packer.h"

#include "base/charset.h"
#include "base/cursor.h"
#include "base/names.h"
#include "games/zombie/hsi.h"
#include "games/zombie/sb0.h"

#define RAW "raw/"

enum { HSI_SIZE_FIELDS = 8, FRAME_SIZE_FIELDS = 4 /* before its pixels */ };

/* Bytes that go at the end of the archive: a new entry's, or those of one that was empty. */
typedef struct {
    GString *name; /* of a new entry, as its record has it */
    size_t entry;
    Blob *bytes;
    const char *path;
} Addition;

static void clear_addition(void *element)
{
    Addition *addition = element;
    if (addition->name != NULL)
        g_string_free(addition->name, TRUE);
    blob_unref(addition->bytes);
}

static bool has_table(const EditJob *job)
{
    return strcmp(job->archive->kind, "sb0") == 0;
}

static void add_at_end(EditJob *job, const Edit *edit, GString *name, size_t entry)
{
    if (job->state == NULL) {
        job->state = g_array_new(FALSE, FALSE, sizeof(Addition));
        g_array_set_clear_func(job->state, clear_addition);
    }
    GArray *additions = job->state;
    for (size_t i = 0; i < additions->len; i++)
        if (g_ascii_strcasecmp(g_array_index(additions, Addition, i).path, edit->path) == 0)
            job_refuse(job, edit->path, "it differs only in letter case from %s",
                       g_array_index(additions, Addition, i).path);
    g_array_append_vals(additions,
                        &(Addition){name, entry, blob_ref((Blob *)edit->bytes), edit->path}, 1);
    job_say(job, RETROARC_PACKED, edit->path, name != NULL ? "added" : "replaced");
}

static void add_entry(EditJob *job, const Edit *edit, const char *name)
{
    RetroarcError error;
    g_autoptr(GString) encoded = g_string_new(NULL);
    g_autoptr(Charset) dos = charset_open("CP437", &error);
    g_autofree char *clean = name_clean(name);
    if (dos == NULL || !charset_encode(dos, name, encoded, &error))
        job_refuse(job, edit->path, "its name: %s", error.message);
    else if (encoded->len > SB0_NAME_SIZE || strcmp(clean, name) != 0 ||
             strspn(name, "-") == SB0_NAME_SIZE)
        job_refuse(job, edit->path,
                   "an entry's name must be a plain file name of at most %d letters",
                   SB0_NAME_SIZE);
    else
        add_at_end(job, edit, g_steal_pointer(&encoded), 0);
}

static bool take_raw(EditJob *job, const Edit *edit)
{
    const Archive *archive = job->archive;
    g_autofree char *wanted = name_folded(edit->path + strlen(RAW));
    for (size_t i = 0; i < archive->entries->len; i++) {
        g_autofree char *name = name_folded(archive->raw_names->pdata[i]);
        const Span span = entries_at(archive->entries, i)->span;
        if (strcmp(name, wanted) != 0)
            continue;
        if (span.size == 0)
            add_at_end(job, edit, NULL, i);
        else if (job_splice(
                     job, edit->path, span,
                     g_string_new_len((const char *)edit->bytes->bytes, (gssize)edit->bytes->size)))
            job_say(job, RETROARC_PACKED, edit->path, "replaced");
        return true;
    }
    if (has_table(job))
        add_entry(job, edit, edit->path + strlen(RAW));
    return has_table(job);
}

static bool take(EditJob *job, const Edit *edit)
{
    if (g_ascii_strncasecmp(edit->path, RAW, strlen(RAW)) == 0)
        return take_raw(job, edit);
    Rect size;
    if (!job_take_picture(job, edit, (Repainting){0}, &size))
        return false;
    const Picture *picture = file_picture(edit->node);
    if (size.width == picture->width && size.height == picture->height)
        return true;
    /* Only a sprite's frames are transparent. A picture's numbers are big-endian. */
    const bool is_frame = picture->transparent;
    const uint64_t place = is_frame ? picture->painter->locate(picture) - FRAME_SIZE_FIELDS
                                    : ((const Hsi *)picture->subject)->offset + HSI_SIZE_FIELDS;
    const uint16_t sides[] = {(uint16_t)size.width, (uint16_t)size.height};
    GString *fields = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        append_u16(fields, (uint16_t)(is_frame ? sides[i] : GUINT16_SWAP_LE_BE(sides[i])));
    job_splice(job, edit->path, (Span){place, fields->len}, fields);
    return true;
}

/* Also adds the new records, and the bytes that go at the end. */
static void correct_records(EditJob *job, uint64_t table_growth)
{
    const Entries *entries = job->archive->entries;
    g_autofree Span *spans = g_new(Span, entries->len);
    for (size_t i = 0; i < entries->len; i++) {
        const Span span = entries_at(entries, i)->span;
        const uint64_t shift =
            (uint64_t)splices_growth(job->splices, (Span){0, span.offset}) + table_growth;
        spans[i] =
            (Span){span.offset + (span.offset >= sb0_record_offset(entries->len) ? shift : 0),
                   span.size + (uint64_t)splices_growth(job->splices, span)};
    }
    const GArray *additions = job->state;
    uint64_t end = job->archive->source->size + table_growth +
                   (uint64_t)splices_growth(job->splices, source_whole(job->archive->source));
    for (size_t i = 0; additions != NULL && i < additions->len; i++) {
        const Addition *addition = &g_array_index(additions, Addition, i);
        const Span span = {end, addition->bytes->size};
        if (addition->name == NULL) {
            spans[addition->entry] = span;
        } else {
            GString *record = g_string_append_c(g_string_new(NULL), (char)addition->name->len);
            g_string_append_len(record, addition->name->str, (gssize)addition->name->len);
            while (record->len < SB0_OFFSET_FIELD)
                g_string_append_c(record, '\0');
            job_splice(job, addition->path, (Span){sb0_record_offset(entries->len), 0},
                       append_u32(append_u32(record, (uint32_t)span.offset), (uint32_t)span.size));
        }
        job_splice(job, addition->path, (Span){job->archive->source->size, 0},
                   g_string_new_len((const char *)addition->bytes->bytes, (gssize)span.size));
        end = span_end(span);
    }
    if (end > UINT32_MAX)
        job_refuse(job, RAW, "the archive would be past the 4 GiB that its table can describe");
    for (size_t i = 0; i < entries->len; i++) {
        job_set_u32(job, sb0_record_offset(i) + SB0_OFFSET_FIELD, (uint32_t)spans[i].offset);
        job_set_u32(job, sb0_record_offset(i) + SB0_SIZE_FIELD, (uint32_t)spans[i].size);
    }
}

static void finish(EditJob *job)
{
    GArray *additions = job->state;
    uint64_t table_growth = 0;
    for (size_t i = 0; additions != NULL && i < additions->len; i++)
        table_growth += g_array_index(additions, Addition, i).name != NULL ? SB0_RECORD_SIZE : 0;
    if (has_table(job))
        correct_records(job, table_growth);
    g_clear_pointer(&additions, g_array_unref);
}

const Packer ZOMBIE_PACKER = {take, finish, NULL};
