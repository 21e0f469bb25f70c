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
    if (job->files == nullptr)
        return true;
    RetroarcNode *file = job_find(job->new->top_folder, from);
    Blob *bytes = file != nullptr ? job_read(file, error) : nullptr;
    if (bytes != nullptr)
        diff_add(job, to, bytes);
    return file == nullptr || bytes != nullptr;
}

static void say(const Diff *diff, const char *path, const char *words, bool is_lost)
{
    g_autofree char *line = g_strconcat(path, *path != '\0' ? ": " : "", words, nullptr);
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
    return diff->options->put == nullptr ||
           diff->options->put(path, file_new_apart(origin->origin->tree, file, access),
                              diff->options->context, error);
}

static bool compare(const Diff *diff, DiffJob *job, bool is_lost, RetroarcError *error)
{
    const Packer *packer = job->old->format->packer;
    g_autoptr(GPtrArray) differences = job->differences = g_ptr_array_new_with_free_func(g_free);
    if (!(packer != nullptr && packer->diff != nullptr ? packer->diff : diff_entries)(job, error))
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
    g_autoptr(GHashTable) replacements = g_hash_table_new(nullptr, nullptr);
    Pack pack = {{.options = &options, .replacements = replacements},
                 job->old->tree,
                 .record = diff->record};
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (size_t i = 0; i < job->files->len; i++)
        g_ptr_array_add(files, &g_array_index(job->files, Candidate, i));
    const Source *packed = pack_archive(&pack, job->old, diff->path, files, error);
    if (pack.job.refusals > 0)
        return true;
    Archive *result = packed != nullptr ? pack_open_result(job->old, packed, error) : nullptr;
    return result != nullptr && compare(diff, &(DiffJob){result, .new = job->new}, true, error);
}

static bool diff_archives(Diff *diff, Archive *old, Archive *new, const char *path,
                          RetroarcError *error)
{
    if (!pack_check_intact(old, error) || !pack_check_intact(new, error))
        return false;
    if (strcmp(old->kind, new->kind) != 0)
        return FAIL(error, EINVAL, "%s and %s are not files of one kind, but %s and %s",
                    old->source->path, new->source->path, old->kind, new->kind);
    g_autoptr(GArray) files = diff->options->put != nullptr ? candidates_new() : nullptr;
    DiffJob job = {old, new, .files = files};
    diff->path = path;
    if (!compare(diff, &job, false, error))
        return false;
    if (job.slips != nullptr)
        record_set(diff->record, RECORD_SLIPS, path, job.slips);
    if (files != nullptr && files->len > 0)
        record_set_digest(diff->record, RECORD_SOURCES, path, old->source);
    for (size_t i = 0; files != nullptr && i < files->len; i++) {
        const Candidate *file = &g_array_index(files, Candidate, i);
        g_autofree char *whole = g_build_filename(path, file->path, nullptr);
        record_set_digest(diff->record, RECORD_EXACT, whole, file->source);
        if (!put(diff, new->top_folder, whole, file->source, error))
            return false;
    }
    return files == nullptr || try_edits(diff, &job, error);
}

/* The bytes of a file, an archive or a package; nullptr for a plain folder. */
static const Source *bytes_of(const RetroarcNode *node)
{
    return node != nullptr && node->origin->member != nullptr ? node->origin->member->source
                                                              : nullptr;
}

static bool diff_folders(Diff *diff, RetroarcNode *old, RetroarcNode *new, const char *path,
                         RetroarcError *error);

/* `old` may be nullptr. */
static bool diff_nodes(Diff *diff, RetroarcNode *old, RetroarcNode *new, const char *path,
                       RetroarcError *error)
{
    Digest before = {""};
    Digest after = {"?"};
    if (!retroarc_stat(new, &(struct stat){}, error))
        return false;
    if (bytes_of(old) != nullptr && bytes_of(new) != nullptr &&
        (!source_digest(bytes_of(old), &before, error) ||
         !source_digest(bytes_of(new), &after, error)))
        return false;
    if (old != nullptr)
        old->origin->tree->files_compared++;
    if (strcmp(before.text, after.text) == 0)
        return true;
    if (old != nullptr && archive_of(old) != nullptr && archive_of(new) != nullptr)
        return diff_archives(diff, archive_of(old), archive_of(new), path, error);
    if (collection_of(new) != nullptr &&
        (old != nullptr ? collection_of(old) != nullptr : bytes_of(new) == nullptr))
        return diff_folders(diff, old, new, path, error);
    if (*path == '\0')
        return FAIL(error, EINVAL,
                    "%s: compare a game file with a game file, or a folder with a folder",
                    new->origin->path);
    const bool changes_kind =
        old != nullptr && (bytes_of(old) == nullptr || bytes_of(new) == nullptr);
    say(diff, path, old != nullptr ? "changed" : "added", false);
    if (changes_kind && diff->options->put != nullptr)
        say(diff, path, "a file in one, and a folder in the other", true);
    return changes_kind || put(diff, new, path, bytes_of(new), error);
}

static bool diff_folders(Diff *diff, RetroarcNode *old, RetroarcNode *new, const char *path,
                         RetroarcError *error)
{
    RetroarcListing before = {};
    RetroarcListing after;
    if ((old != nullptr && !retroarc_list(old, &before, error)) ||
        !retroarc_list(new, &after, error))
        return false;
    for (size_t i = 0; i < after.count; i++) {
        const char *name = after.entries[i].name;
        g_autofree char *inner = g_build_filename(path, name, nullptr);
        if (strcmp(name, GALLERY_FILE) != 0 &&
            !diff_nodes(diff, old != nullptr ? job_find_child(old, name) : nullptr,
                        after.entries[i].node, inner, error))
            return false;
    }
    for (size_t i = 0; i < before.count; i++) {
        g_autofree char *inner = g_build_filename(path, before.entries[i].name, nullptr);
        if (job_find_child(new, before.entries[i].name) != nullptr)
            continue;
        say(diff, inner, "removed", false);
        if (diff->options->put != nullptr)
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
    return is_compared && (options->put == nullptr ||
                           options->put(RETROARC_RECORD_FILE, file, options->context, error));
}
