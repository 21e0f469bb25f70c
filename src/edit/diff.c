/* Compares two trees, and checks by packing that the edits found lead from one to the other. */
#include "edit/diff.h"

#include "edit/pack.h"
#include "vfs/collection.h"
#include "vfs/folder.h"

typedef struct {
    const RetroarcDiffOptions *options;
    RetroarcRecord *record;
    Access record_access; /* it names the edits, so it is as private as any of them */
    const char *path;     /* of the archive that is being compared */
} Diff;

void diff_say(DiffJob *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(job->differences, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void diff_add(DiffJob *job, const char *path, Blob *bytes)
{
    Candidate file = {g_strdup(path), pack_keep(job->new->tree, bytes, path), .is_exact = true};
    file.inner_path = file.path;
    g_array_append_val(job->files, file);
    blob_unref(bytes);
}

bool diff_copy(DiffJob *job, const char *from, const char *to, RetroarcError *error)
{
    if (job->files == NULL)
        return true;
    RetroarcNode *file = job_find(job->new->top_folder, from);
    Blob *bytes = file != NULL ? job_read(file, error) : NULL;
    if (bytes != NULL)
        diff_add(job, to, bytes);
    return file == NULL || bytes != NULL;
}

static void say(const Diff *diff, const char *path, const char *words, bool is_lost)
{
    g_autofree char *line = g_strconcat(path, *path != '\0' ? ": " : "", words, NULL);
    diff->options->say(line, is_lost, diff->options->context);
}

/* Who may get to the node from the root. */
static Access access_to(const RetroarcNode *node)
{
    return node->parent == node ? node_access(node)
                                : access_to_both(node_access(node), access_to(node->parent));
}

/* `file` is as private as `origin`, which it is made from. */
static bool put(Diff *diff, const RetroarcNode *origin, const char *path, const Source *file,
                RetroarcError *error)
{
    const Access access = access_to(origin);
    diff->record_access = access_to_both(diff->record_access, access);
    return diff->options->put == NULL ||
           diff->options->put(path, file_new_apart(origin->origin->tree, file, access),
                              diff->options->context, error);
}

static bool compare(const Diff *diff, DiffJob *job, bool is_lost, RetroarcError *error)
{
    const Packer *packer = job->old->format->packer;
    g_autoptr(GPtrArray) differences = job->differences = g_ptr_array_new_with_free_func(g_free);
    if (!(packer != NULL && packer->diff != NULL ? packer->diff : diff_entries)(job, error))
        return false;
    for (size_t i = 0; i < differences->len; i++)
        say(diff, diff->path, differences->pdata[i], is_lost);
    return true;
}

static void note_refusal(RetroarcPackOutcome outcome, const char *path, const char *message,
                         void *diff)
{
    if (outcome == RETROARC_REFUSED)
        say(diff, path, message, true);
}

/* What still differs after packing the edits is what they cannot express. */
static bool try_edits(Diff *diff, const DiffJob *job, RetroarcError *error)
{
    const RetroarcPackOptions options = {"", .say = note_refusal, .context = diff};
    g_autoptr(GHashTable) replacements = g_hash_table_new(NULL, NULL);
    Pack pack = {{.options = &options, .replacements = replacements},
                 job->old->tree,
                 .record = diff->record};
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (size_t i = 0; i < job->files->len; i++)
        g_ptr_array_add(files, &g_array_index(job->files, Candidate, i));
    const Source *packed = pack_archive(&pack, job->old, diff->path, files, error);
    if (pack.job.refusals > 0)
        return true;
    Archive *result = packed != NULL ? pack_open_result(job->old, packed, error) : NULL;
    return result != NULL && compare(diff, &(DiffJob){result, .new = job->new}, true, error);
}

static bool diff_archives(Diff *diff, Archive *old, Archive *new, const char *path,
                          RetroarcError *error)
{
    if (!pack_check_intact(old, error) || !pack_check_intact(new, error))
        return false;
    if (strcmp(old->kind, new->kind) != 0)
        return FAIL(error, EINVAL, "%s and %s are not files of one kind, but %s and %s",
                    old->source->path, new->source->path, old->kind, new->kind);
    g_autoptr(GArray) files = diff->options->put != NULL ? candidates_new() : NULL;
    DiffJob job = {old, new, .files = files};
    diff->path = path;
    if (!compare(diff, &job, false, error))
        return false;
    if (job.slips != NULL)
        record_set(diff->record, RECORD_SLIPS, path, job.slips);
    if (files != NULL && files->len > 0)
        record_set_digest(diff->record, RECORD_SOURCES, path, old->source);
    for (size_t i = 0; files != NULL && i < files->len; i++) {
        const Candidate *file = &g_array_index(files, Candidate, i);
        g_autofree char *whole = g_build_filename(path, file->path, NULL);
        record_set_digest(diff->record, RECORD_EXACT, whole, file->source);
        if (!put(diff, new->top_folder, whole, file->source, error))
            return false;
    }
    return files == NULL || try_edits(diff, &job, error);
}

/* The bytes of a file, an archive or a package; NULL for a plain folder. */
static const Source *bytes_of(const RetroarcNode *node)
{
    return node != NULL && node->origin->member != NULL ? node->origin->member->source : NULL;
}

static bool diff_folders(Diff *diff, RetroarcNode *old, RetroarcNode *new, const char *path,
                         RetroarcError *error);

/* `old` may be NULL. */
static bool diff_nodes(Diff *diff, RetroarcNode *old, RetroarcNode *new, const char *path,
                       RetroarcError *error)
{
    Digest before = {""};
    Digest after = {"?"};
    if (!retroarc_stat(new, &(struct stat){0}, error))
        return false;
    if (bytes_of(old) != NULL && bytes_of(new) != NULL &&
        (!source_digest(bytes_of(old), &before, error) ||
         !source_digest(bytes_of(new), &after, error)))
        return false;
    if (old != NULL)
        old->origin->tree->files_compared++;
    if (strcmp(before.text, after.text) == 0)
        return true;
    if (old != NULL && archive_of(old) != NULL && archive_of(new) != NULL)
        return diff_archives(diff, archive_of(old), archive_of(new), path, error);
    if (collection_of(new) != NULL &&
        (old != NULL ? collection_of(old) != NULL : bytes_of(new) == NULL))
        return diff_folders(diff, old, new, path, error);
    if (*path == '\0')
        return FAIL(error, EINVAL,
                    "%s: compare a game file with a game file, or a folder with a folder",
                    new->origin->path);
    const bool changes_kind = old != NULL && (bytes_of(old) == NULL || bytes_of(new) == NULL);
    say(diff, path, old != NULL ? "changed" : "added", false);
    if (changes_kind && diff->options->put != NULL)
        say(diff, path, "a file in one, and a folder in the other", true);
    return changes_kind || put(diff, new, path, bytes_of(new), error);
}

static bool diff_folders(Diff *diff, RetroarcNode *old, RetroarcNode *new, const char *path,
                         RetroarcError *error)
{
    RetroarcListing before = {0};
    RetroarcListing after;
    if ((old != NULL && !retroarc_list(old, &before, error)) || !retroarc_list(new, &after, error))
        return false;
    for (size_t i = 0; i < after.count; i++) {
        const char *name = after.entries[i].name;
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (strcmp(name, GALLERY_FILE) != 0 &&
            !diff_nodes(diff, old != NULL ? job_find_child(old, name) : NULL, after.entries[i].node,
                        inner, error))
            return false;
    }
    for (size_t i = 0; i < before.count; i++) {
        g_autofree char *inner = g_build_filename(path, before.entries[i].name, NULL);
        if (job_find_child(new, before.entries[i].name) != NULL)
            continue;
        say(diff, inner, "removed", false);
        if (diff->options->put != NULL)
            say(diff, inner, "removed", true);
    }
    return true;
}

bool retroarc_diff(Retroarc *old, Retroarc *new, const RetroarcDiffOptions *options,
                   RetroarcError *error)
{
    RetroarcNode *root = retroarc_node(new, RETROARC_ROOT_INODE);
    Diff diff = {options, record_new(), node_access(root), ""};
    const bool is_compared =
        diff_nodes(&diff, retroarc_node(old, RETROARC_ROOT_INODE), root, "", error);
    g_autoptr(Blob) record = retroarc_record_close(diff.record).owner;
    RetroarcNode *file = file_new_apart(new, pack_keep(new, record, ""), diff.record_access);
    return is_compared && (options->put == NULL ||
                           options->put(RETROARC_RECORD_FILE, file, options->context, error));
}
