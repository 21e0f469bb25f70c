#include "edit/job.h"

#include "base/charset.h"
#include "base/limits.h"
#include "base/names.h"
#include "vfs/collection.h"

G_GNUC_PRINTF(4, 0)
static void say(EditJob *job, RetroarcPackOutcome outcome, const char *path, const char *format,
                va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    job->refusals += outcome == RETROARC_REFUSED;
    /* The wrong code page fails every text of a translation, and once is enough to say so. */
    if (strstr(message, CHARSET_ADVICE) != nullptr) {
        if (job->has_advised_encoding)
            return;
        job->has_advised_encoding = true;
    }
    g_autofree char *whole = g_build_filename(job->folder, path, nullptr);
    job->options->say(outcome, whole, message, job->options->context);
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

typedef struct {
    char *path;
    GBytes *value;
} Claim;

static void claim_free(void *claim)
{
    g_free(((Claim *)claim)->path);
    g_bytes_unref(((Claim *)claim)->value);
    g_free(claim);
}

GTree *job_claims_new(void)
{
    return name_map_new(claim_free);
}

bool job_claim(EditJob *job, const Edit *edit, const char *thing, const void *value, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(value, size);
    const Claim *earlier = g_tree_lookup(job->claims, thing);
    if (earlier == nullptr) {
        const Claim claim = {g_strdup(edit->path), g_steal_pointer(&bytes)};
        g_tree_insert(job->claims, g_strdup(thing), g_memdup2(&claim, sizeof claim));
    } else if (!g_bytes_equal(earlier->value, bytes)) {
        job_refuse(job, edit->path, "it disagrees with %s, which also changes %s", earlier->path,
                   thing);
        return false;
    }
    return true;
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

static bool is_same_name(const char *ours, const char *theirs)
{
    g_autofree char *a = name_folded(ours);
    g_autofree char *b = name_folded(theirs);
    return strcmp(a, b) == 0;
}

RetroarcNode *job_find_child(RetroarcNode *folder, const char *name)
{
    RetroarcError ignored;
    RetroarcListing listing;
    if (!retroarc_list(folder, &listing, &ignored))
        return nullptr;
    const RetroarcEntry *found = retroarc_find(listing, name);
    const bool is_numbered = collection_of(folder) == nullptr && g_ascii_isdigit(*name) &&
                             name[strspn(name, "0123456789")] == '-';
    for (size_t i = 0; found == nullptr && i < listing.count; i++)
        if (is_same_name(listing.entries[i].name, name))
            found = &listing.entries[i];
    for (size_t i = 0; found == nullptr && is_numbered && i < listing.count; i++)
        if (has_same_number(listing.entries[i].name, name))
            found = &listing.entries[i];
    return found != nullptr ? found->node : nullptr;
}

RetroarcNode *job_descend(Retroarc *tree, const char **path)
{
    RetroarcNode *node = retroarc_node(tree, RETROARC_ROOT_INODE);
    while (collection_of(node) != nullptr && **path != '\0') {
        g_autofree char *name = g_strndup(*path, strcspn(*path, "/"));
        RetroarcNode *child = job_find_child(node, name);
        if (child == nullptr)
            break;
        node = child;
        *path += strlen(name) + ((*path)[strlen(name)] == '/');
    }
    return node;
}

char *job_path_before(const char *path, const char *rest)
{
    return g_strndup(path, (size_t)MAX(rest - path - 1, 0));
}

RetroarcNode *job_find(RetroarcNode *folder, const char *path)
{
    RetroarcNode *node = folder;
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; node != nullptr && *name != nullptr; name++)
        node = job_find_child(node, *name);
    return node != nullptr && !retroarc_is_folder(node) ? node : nullptr;
}

Blob *job_read(RetroarcNode *file, RetroarcError *error)
{
    RetroarcSlice whole;
    return retroarc_read(file, 0, SIZE_MAX / 2, &whole, error) ? whole.owner : nullptr;
}

Blob *job_load_edit(const EditJob *job, const char *path)
{
    RetroarcError ignored;
    const Member *member = &(Member){.folder = job->edits};
    g_autofree char *whole = g_build_filename(job->folder, path, nullptr);
    g_auto(GStrv) names = g_strsplit(whole, "/", -1);
    for (char **name = names; member != nullptr && *name != nullptr; name++)
        member =
            member->folder != nullptr ? container_find(member->folder, *name, &ignored) : nullptr;
    const Source *source = member != nullptr ? member->source : nullptr;
    return source != nullptr && source->size <= LIMIT_MEMBER_BYTES
               ? source_load(source, source_whole(source), &ignored)
               : nullptr;
}

static bool check_size(const Bitmap *bitmap, const Picture *picture, bool may_resize,
                       RetroarcError *error)
{
    const bool is_same = bitmap->width == picture->width && bitmap->height == picture->height;
    if (is_same || (may_resize && MAX(bitmap->width, bitmap->height) <= UINT16_MAX))
        return true;
    return FAIL(error, EINVAL, "it is %ux%u, but the game's is %ux%u", bitmap->width,
                bitmap->height, picture->width, picture->height);
}

static Blob *read_pixels(const Edit *edit, const Bitmap *bitmap, const Repainting *rules,
                         bool *is_changed, RetroarcError *error)
{
    if (!check_size(bitmap, &edit->picture, rules->may_resize, error))
        return nullptr;
    *is_changed = true;
    /* Colours alone cannot tell apart two entries of the palette that look the same. */
    return edit->is_exact ? png_read_indices(edit->bytes, error)
                          : repaint(&edit->picture, bitmap, rules, is_changed, error);
}

Repainted job_repaint(EditJob *job, const Edit *edit, const char *thing, Repainting rules)
{
    const Picture *picture = &edit->picture;
    RetroarcError error;
    g_auto(Bitmap) whole = {};
    g_autoptr(Blob) pixels = nullptr;
    bool is_changed = false;
    rules.nearest = job->options->nearest;
    const bool is_read = edit->cell != nullptr || png_read_bitmap(edit->bytes, &whole, &error);
    const Bitmap bitmap = edit->cell != nullptr ? *edit->cell : whole;
    if (is_read)
        pixels = read_pixels(edit, &bitmap, &rules, &is_changed, &error);
    if (pixels == nullptr)
        job_refuse(job, edit->path, "%s%s%s", edit->cell != nullptr ? thing : "",
                   edit->cell != nullptr ? ": " : "", error.message);
    if (pixels == nullptr || !is_changed ||
        !job_claim(job, edit, thing, pixels->bytes, pixels->size))
        return (Repainted){};
    if (bitmap.width != picture->width || bitmap.height != picture->height)
        job_say(job, RETROARC_PACKED, edit->path, "repainted, and now %ux%u", bitmap.width,
                bitmap.height);
    else
        job_say(job, RETROARC_PACKED, edit->path, "repainted%s%s", edit->cell != nullptr ? " " : "",
                edit->cell != nullptr ? thing : "");
    return (Repainted){g_steal_pointer(&pixels), bitmap.width, bitmap.height};
}
