#include "edit/job.h"

#include "base/cursor.h"
#include "base/limits.h"
#include "base/names.h"
#include "base/text.h"

G_GNUC_PRINTF(4, 0)
static void say(EditJob *job, RetroarcPackOutcome outcome, const char *path, const char *format,
                va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    job->refusals += outcome == RETROARC_REFUSED;
    job->options->say(outcome, path, message, job->options->context);
}

void job_say(EditJob *job, RetroarcPackOutcome outcome, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(job, outcome, path, format, arguments);
    va_end(arguments);
}

void job_refuse(EditJob *job, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(job, RETROARC_REFUSED, path, format, arguments);
    va_end(arguments);
}

bool job_splice(EditJob *job, const char *path, Span span, GString *bytes)
{
    RetroarcError ignored; /* writing the result meets it again */
    g_autoptr(Blob) before =
        span.size == bytes->len ? source_load(job->archive->source, span, &ignored) : NULL;
    if (before != NULL && memcmp(before->bytes, bytes->str, bytes->len) == 0) {
        g_string_free(bytes, TRUE);
        return false;
    }
    const char *other = splices_add(job->splices, (Splice){span, bytes, path});
    if (other != NULL)
        job_refuse(job, path, "it disagrees with %s, which changes the same thing", other);
    return other == NULL;
}

void job_set_u32(EditJob *job, uint64_t offset, uint32_t value)
{
    job_splice(job, "(a size or an offset)", (Span){offset, sizeof value},
               append_u32(g_string_new(NULL), value));
}

/* In "0512-Blaster.png" the number says which thing is meant. The name depends on the code page. */
static bool has_same_number(const char *ours, const char *theirs)
{
    static const char *const ENDINGS[] = {".png", ".json", ".pixi.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++)
        if (g_str_has_suffix(ours, ENDINGS[i]) != g_str_has_suffix(theirs, ENDINGS[i]))
            return false;
    return strncmp(ours, theirs, strcspn(theirs, "-") + 1) == 0;
}

static RetroarcNode *find_child(RetroarcNode *folder, const char *name)
{
    RetroarcError ignored;
    RetroarcListing listing;
    if (!retroarc_list(folder, &listing, &ignored))
        return NULL;
    const RetroarcEntry *found = retroarc_find(listing, name);
    const bool is_numbered = g_ascii_isdigit(*name) && name[strspn(name, "0123456789")] == '-';
    for (size_t i = 0; found == NULL && i < listing.count; i++)
        if (g_ascii_strcasecmp(listing.entries[i].name, name) == 0)
            found = &listing.entries[i];
    for (size_t i = 0; found == NULL && is_numbered && i < listing.count; i++)
        if (has_same_number(listing.entries[i].name, name))
            found = &listing.entries[i];
    return found != NULL ? found->node : NULL;
}

RetroarcNode *job_find(Retroarc *tree, const char *path)
{
    RetroarcNode *node = retroarc_node(tree, RETROARC_ROOT_INODE);
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; node != NULL && *name != NULL; name++)
        node = find_child(node, *name);
    return node != NULL && !retroarc_is_folder(node) ? node : NULL;
}

Blob *job_read(RetroarcNode *file, RetroarcError *error)
{
    RetroarcSlice whole;
    return retroarc_read(file, 0, SIZE_MAX / 2, &whole, error) ? whole.owner : NULL;
}

Blob *job_load_edit(const EditJob *job, const char *path)
{
    RetroarcError ignored;
    const Member *member = &(Member){.folder = job->edits};
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; member != NULL && *name != NULL; name++)
        member = member->folder != NULL ? container_find(member->folder, *name, &ignored) : NULL;
    const Source *source = member != NULL ? member->source : NULL;
    return source != NULL && source->size <= LIMIT_MEMBER_BYTES
               ? source_load(source, source_whole(source), &ignored)
               : NULL;
}

bool job_take_picture(EditJob *job, const Edit *edit, Repainting rules, Rect *size)
{
    const Picture *picture = edit->node != NULL ? file_picture(edit->node) : NULL;
    if (picture == NULL || picture->painter->locate == NULL)
        return false;
    RetroarcError error;
    g_auto(Bitmap) bitmap = {0};
    rules.nearest = job->options->nearest;
    bool fits = png_read_bitmap(edit->bytes, &bitmap, &error);
    if (fits && (bitmap.width != picture->width || bitmap.height != picture->height))
        fits = (size != NULL && MAX(bitmap.width, bitmap.height) <= UINT16_MAX) ||
               FAIL(&error, EINVAL, "it is %ux%u, but the game's is %ux%u", bitmap.width,
                    bitmap.height, picture->width, picture->height);
    g_autoptr(Blob) pixels = fits ? repaint(picture, &bitmap, &rules, &error) : NULL;
    if (size != NULL)
        *size = pixels != NULL ? (Rect){0, 0, bitmap.width, bitmap.height}
                               : (Rect){0, 0, picture->width, picture->height};
    if (pixels == NULL) {
        job_refuse(job, edit->path, "%s", error.message);
        return true;
    }
    const Span span = {picture->painter->locate(picture),
                       (uint64_t)picture->width * picture->height * picture_channels(picture)};
    const bool is_repainted = job_splice(
        job, edit->path, span, g_string_new_len((const char *)pixels->bytes, (gssize)pixels->size));
    if (bitmap.width != picture->width || bitmap.height != picture->height)
        job_say(job, RETROARC_PACKED, edit->path, "repainted, and now %ux%u", bitmap.width,
                bitmap.height);
    else if (is_repainted)
        job_say(job, RETROARC_PACKED, edit->path, "repainted");
    return true;
}
