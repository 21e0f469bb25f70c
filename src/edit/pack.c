/* Goes through a folder of edits, and hands each real one to the game's packer. */
#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "edit/job.h"
#include "formats/png/png_reader.h"
#include "io/disk/disk.h"
#include "vfs/files.h"

typedef struct {
    char *path;
    const Source *source;
    bool is_unchanged;
} Candidate;

typedef struct {
    EditJob job;
    GArray *candidates;
} Run;

static void clear_candidate(void *candidate)
{
    g_free(((Candidate *)candidate)->path);
}

/* What editors and file managers leave beside the files that they save. */
static bool is_editors_own(const char *name)
{
    static const char *const EXTENSIONS[] = {
        ".xcf", ".ase", ".aseprite",      ".kra",           ".psd",
        ".mo",  ".bak", ".tiled-project", ".tiled-session", NULL};
    return *name == '.' || g_str_has_suffix(name, "~") ||
           text_has_any_extension(name, EXTENSIONS) || g_ascii_strcasecmp(name, "Thumbs.db") == 0 ||
           g_ascii_strcasecmp(name, "desktop.ini") == 0;
}

static bool collect(Run *run, Container *folder, const char *prefix, RetroarcError *error)
{
    const GPtrArray *names = container_names(folder, error);
    for (size_t i = 0; names != NULL && i < names->len; i++) {
        RetroarcError cause;
        g_autofree char *path = g_strconcat(prefix, names->pdata[i], NULL);
        g_autofree char *inside = g_strconcat(path, "/", NULL);
        const Member *member = container_member(folder, i, &cause);
        if (is_editors_own(names->pdata[i]) && !g_str_has_prefix(names->pdata[i], ".wh.") &&
            job_find(run->job.archive->tree, path) == NULL)
            job_say(&run->job, RETROARC_SKIPPED, path, "it is not part of the game");
        else if (member == NULL && cause.code == EMEDIUMTYPE)
            job_refuse(&run->job, path,
                       "it is not a file; if it marks a deletion, pack cannot delete");
        else if (member == NULL ||
                 (member->source == NULL && !collect(run, member->folder, inside, &cause)))
            job_refuse(&run->job, path, "%s", cause.message);
        else if (member->source != NULL)
            g_array_append_vals(run->candidates,
                                &(Candidate){g_steal_pointer(&path), member->source, false}, 1);
    }
    return names != NULL;
}

static Blob *load_candidate(const Candidate *candidate, RetroarcError *error)
{
    if (candidate->source->size <= LIMIT_MEMBER_BYTES)
        return source_load(candidate->source, source_whole(candidate->source), error);
    error_format(error, EFBIG, "it is past the limit of %d bytes", LIMIT_MEMBER_BYTES);
    return NULL;
}

static bool is_plain_copy(Retroarc *tree, const char *path, const Blob *bytes)
{
    RetroarcError ignored; /* it is then looked at more closely */
    RetroarcNode *node = job_find(tree, path);
    if (node == NULL)
        return false;
    g_autoptr(Blob) original = job_read(node, &ignored);
    if (original == NULL)
        return false;
    /* A copy from a mount is stored, and an extracted one compressed. */
    const Picture *picture = file_picture(node);
    return (original->size == bytes->size &&
            memcmp(original->bytes, bytes->bytes, bytes->size) == 0) ||
           (picture != NULL && png_files_differ_only_in_compression(bytes, original, picture));
}

static void compare_bytes(size_t index, void *context)
{
    const Run *run = context;
    Candidate *candidate = &g_array_index(run->candidates, Candidate, index);
    RetroarcError ignored;
    g_autoptr(Blob) bytes = load_candidate(candidate, &ignored);
    candidate->is_unchanged =
        bytes != NULL && is_plain_copy(run->job.archive->tree, candidate->path, bytes);
}

/* Texts that are only made from the game's data. Each release may word them anew. */
static bool is_view_in_text(const char *path)
{
    return !g_str_has_prefix(path, "raw/") &&
           text_has_any_extension(path, (const char *[]){".txt", ".json", ".tsj", ".pot", ".gpl",
                                                         ".js", ".html", NULL});
}

static void turn_down(EditJob *job, const Edit *edit)
{
    RetroarcError error;
    error_format(&error, ENOENT, "the game has no such file, and pack cannot add it");
    g_autoptr(Blob) original = edit->node != NULL ? job_read(edit->node, &error) : NULL;
    if (original != NULL && files_mean_the_same(edit->path, edit->bytes, original))
        return;
    if (original != NULL)
        error_format(&error, EINVAL,
                     "it has been changed, but it is only made from the game's data, and cannot be "
                     "put back");
    job_say(job, is_view_in_text(edit->path) ? RETROARC_SKIPPED : RETROARC_REFUSED, edit->path,
            "%s", error.message);
}

static void take(EditJob *job, const Candidate *candidate)
{
    RetroarcError error;
    const char *path = candidate->path;
    g_autoptr(Blob) bytes = load_candidate(candidate, &error);
    Edit edit = {path, bytes, .node = job_find(job->archive->tree, path)};
    if (edit.node != NULL)
        edit.meaning = edit.node->meaning;
    if (bytes == NULL) {
        job_refuse(job, path, "%s", error.message);
    } else if (strcmp(path, GALLERY_FILE) == 0) {
        job_say(job, RETROARC_SKIPPED, path, "the gallery is not part of the game");
    } else if (!job->archive->format->packer->take(job, &edit)) {
        turn_down(job, &edit);
    }
}

static bool check_original(Archive *archive, const char *path, RetroarcError *error)
{
    if (archive == NULL)
        return FAIL(
            error, EINVAL,
            "%s: pack takes one game file, not a folder, zip or disc image; unpack that first",
            path);
    if (archive->format->packer == NULL)
        return FAIL(error, ENOTSUP, "%s: pack does not take %s", path,
                    archive->format->description);
    g_autoptr(Problems) problems = archive_inspect(archive);
    const RetroarcError *failure = problems_failure(problems);
    if (failure != NULL)
        return FAIL_WITH(error, failure);
    return problems_find(problems, RETROARC_DAMAGE) == NULL ||
           FAIL(error, EBADMSG,
                "%s: it is damaged, so nothing is packed; `retroarc check` says where", path);
}

/* The copy of a whole download has the game's tree further down. Every file would be refused. */
static bool check_level(const Run *run, RetroarcError *error)
{
    const char *manifest = NULL;
    for (size_t i = 0; i < run->candidates->len; i++) {
        const char *path = g_array_index(run->candidates, Candidate, i).path;
        if (strcmp(path, GALLERY_FILE) != 0 && job_find(run->job.archive->tree, path) != NULL)
            return true;
        if (manifest == NULL && g_str_has_suffix(path, "/" MANIFEST_FILE) &&
            !g_str_has_prefix(path, "raw/"))
            manifest = path;
    }
    if (manifest == NULL)
        return true;
    g_autofree char *folder = g_path_get_dirname(manifest);
    g_autofree char *meant = g_build_filename(run->job.options->edits, folder, NULL);
    return FAIL(error, EINVAL, "%s: it is not laid out like the game's tree; did you mean %s?",
                run->job.options->edits, meant);
}

/* An edit can be sound in itself, and still break the file: a raw entry that is cut short, say. */
static void check_result(EditJob *job, Blob *packed)
{
    const Archive *original = job->archive;
    Retroarc *tree = original->tree;
    Member *member = tree_member(tree, (Member){0});
    member->source = tree_keep(tree, source_in_memory(packed, "the result", original->source->name),
                               (GDestroyNotify)source_free);
    RetroarcError error;
    Archive *result = archive_open(tree, member, original->neighbours, &error);
    if (result == NULL || !archive_load(result, &error)) {
        job_refuse(job, "", "%s", error.message);
        return;
    }
    g_autoptr(Problems) problems = archive_inspect(result);
    for (size_t i = 0; i < problems->len; i++)
        if (problems_at(problems, i)->kind == RETROARC_DAMAGE)
            job_refuse(job, "", "%s would be damaged: %s", problems_at(problems, i)->entry,
                       problems_at(problems, i)->message);
    if (job->refusals == 0 && result->format == original->format &&
        result->format->packer->review != NULL)
        result->format->packer->review(job, member->source);
}

bool retroarc_pack(Retroarc *tree, const RetroarcPackOptions *options, RetroarcSlice *result,
                   RetroarcError *error)
{
    const RetroarcNode *root = retroarc_node(tree, RETROARC_ROOT_INODE);
    Archive *archive = archive_of(root);
    if (!check_original(archive, root->origin->path, error))
        return false;
    Container *edits =
        tree_keep(tree, disk_folder_open(&tree->disk, options->edits, &(struct stat){0}, error),
                  (GDestroyNotify)container_free);
    g_autoptr(GTree) claims = job_claims_new();
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    Run run = {{archive, options, .edits = edits, .claims = claims}, candidates};
    if (edits == NULL || !collect(&run, edits, "", error) || !check_level(&run, error))
        return false;
    const Packer *packer = archive->format->packer;
    run.job.state = packer->read(&run.job, error);
    if (run.job.state == NULL)
        return false;
    parallel_for(candidates->len, compare_bytes, &run);
    for (size_t i = 0; i < candidates->len; i++)
        if (!g_array_index(candidates, Candidate, i).is_unchanged)
            take(&run.job, &g_array_index(candidates, Candidate, i));
    g_autoptr(Blob) packed = run.job.refusals == 0 ? packer->write(&run.job, error) : NULL;
    if (packed != NULL)
        check_result(&run.job, packed);
    packer->free_state(run.job.state);
    if (run.job.refusals > 0)
        return FAIL(error, EINVAL, "%zu edit%s cannot be packed, so nothing is written",
                    run.job.refusals, text_plural_ending(run.job.refusals));
    if (packed != NULL)
        *result = (RetroarcSlice){packed->bytes, packed->size, blob_ref(packed)};
    return packed != NULL;
}
