/* Hands each real edit of one archive to its game's packer. */
#include "edit/pack.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "formats/png/png_file.h"
#include "io/floppy_file.h"
#include "vfs/collection.h"

#define SOUNDS "sounds/"

static Blob *load_candidate(const Candidate *candidate, RetroarcError *error)
{
    if (candidate->source->size <= LIMIT_MEMBER_BYTES)
        return source_load(candidate->source, source_whole(candidate->source), error);
    error_format(error, EFBIG, "it is past the limit of %d bytes", LIMIT_MEMBER_BYTES);
    return nullptr;
}

static bool is_plain_copy(RetroarcNode *folder, const char *path, const Blob *bytes)
{
    RetroarcError ignored; /* it is then looked at more closely */
    RetroarcNode *node = job_find(folder, path);
    if (node == nullptr)
        return false;
    g_autoptr(Blob) original = job_read(node, &ignored);
    if (original == nullptr)
        return false;
    /* A copy from a mount is stored, and an extracted one compressed. */
    const Picture *picture = file_picture(node);
    return blobs_equal(original, bytes) ||
           (picture != nullptr && png_files_differ_only_in_compression(bytes, original, picture));
}

typedef struct {
    GPtrArray *candidates;
    RetroarcNode *folder;
} Comparison;

static void compare_bytes(size_t index, void *context)
{
    const Comparison *comparison = context;
    Candidate *candidate = comparison->candidates->pdata[index];
    RetroarcError ignored;
    g_autoptr(Blob) bytes = candidate->is_unchanged ? nullptr : load_candidate(candidate, &ignored);
    if (bytes != nullptr)
        candidate->is_unchanged = is_plain_copy(comparison->folder, candidate->inner_path, bytes);
    comparison->folder->origin->tree->files_compared += bytes != nullptr;
}

void candidates_compare(GPtrArray *candidates, RetroarcNode *folder)
{
    parallel_for(candidates->len, compare_bytes, &(Comparison){candidates, folder});
}

/* Texts that are only made from the game's data. Each release may word them anew. */
static bool is_view_in_text(const char *path)
{
    return !g_str_has_prefix(path, "raw/") &&
           text_has_any_extension(path, (const char *[]){".txt", ".json", ".tsj", ".pot", ".gpl",
                                                         ".js", ".html", nullptr});
}

static void turn_down(EditJob *job, const Edit *edit)
{
    RetroarcError error;
    error_format(&error, ENOENT,
                 "the game has no such file, and pack cannot add it; where it can, a new file is "
                 "named like the others of its folder");
    g_autoptr(Blob) original = edit->node != nullptr ? job_read(edit->node, &error) : nullptr;
    if (original != nullptr && files_mean_the_same(edit->path, edit->bytes, original))
        return;
    if (original != nullptr && job->archive->format->packer == nullptr)
        error_format(&error, EINVAL, "pack does not take %s", job->archive->format->description);
    else if (original != nullptr)
        error_format(&error, EINVAL,
                     "it has been changed, but it is only made from the game's data, and cannot be "
                     "put back");
    job_say(job, is_view_in_text(edit->path) ? RETROARC_SKIPPED : RETROARC_REFUSED, edit->path,
            "%s", error.message);
}

/* The game has its sounds as files of their own, beside the archive or in a subfolder. */
static void take_sound(Pack *pack, EditJob *job, const Edit *edit, const Candidate *candidate)
{
    const RetroarcNode *folder = job->archive->top_folder->parent;
    const Source *old = edit->node != nullptr ? edit->node->origin->source : nullptr;
    if (pack->job.replacements == nullptr) {
        job_say(job, old != nullptr ? RETROARC_REFUSED : RETROARC_SKIPPED, edit->path,
                "sounds are files beside the archive; to pack them, give the game's folder or "
                "download as the original");
    } else if (text_has_extension(edit->path, ".wav") &&
               (edit->bytes->size < 4 || memcmp(edit->bytes->bytes, "RIFF", 4) != 0)) {
        job_refuse(job, edit->path, "it is not a WAV file");
    } else if (old != nullptr && !floppy_file_is_expanded(old)) {
        pack_replace_file(pack, old, candidate);
    } else {
        RetroarcError ignored;
        const char *wanted = job->archive->format->sound_folder;
        const Member *own = container_find(collection_of(folder)->container, wanted, &ignored);
        pack_add_file(pack, folder,
                      g_build_filename(own != nullptr && own->source == nullptr ? own->name : "",
                                       edit->path + strlen(SOUNDS), nullptr),
                      candidate);
    }
}

/* Takes `bytes`. Those that could not be made pass, since packing will meet that failure too. */
static bool was_extracted_as(const Pack *pack, const Candidate *candidate, Blob *bytes)
{
    g_autoptr(Blob) own = bytes;
    if (own == nullptr)
        return true;
    Digester digester = digester_new();
    digester_add(&digester, own->bytes, own->size);
    const Digest digest = digester_end(&digester);
    return record_has_digest(pack->record, RECORD_COPIES, candidate->path, &digest);
}

/* Tables and sheets are merged with what the original has. Any other file takes its place. */
static void tell_of_loss(const Pack *pack, EditJob *job, const Edit *edit,
                         const Candidate *candidate)
{
    RetroarcError ignored;
    const Picture *picture = file_picture(edit->node);
    if (candidate->is_exact || was_extracted_as(pack, candidate, job_read(edit->node, &ignored)) ||
        (picture != nullptr &&
         was_extracted_as(pack, candidate, png_file_encode(picture, true, &ignored))))
        return;
    job_say(job, RETROARC_ADVICE, "", "%s " OVERWRITE_ADVICE, candidate->path);
}

static void take(Pack *pack, EditJob *job, const Candidate *candidate)
{
    RetroarcError error;
    const Format *format = job->archive->format;
    const char *path = candidate->inner_path;
    g_autoptr(Blob) bytes = load_candidate(candidate, &error);
    Edit edit = {path, bytes, job_find(job->archive->top_folder, path),
                 .is_exact = candidate->is_exact,
                 .part_digests = record_get(pack->record, RECORD_PARTS, candidate->path)};
    if (edit.node != nullptr)
        edit.meaning = edit.node->meaning;
    if (edit.node != nullptr && file_picture(edit.node) != nullptr)
        edit.picture = *file_picture(edit.node);
    const bool is_sheet = edit.meaning.kind == MEANS_SHEET || edit.meaning.kind == MEANS_TILESET;
    if (job->is_other_source && edit.node != nullptr && edit.part_digests == nullptr)
        tell_of_loss(pack, job, &edit, candidate);
    if (bytes == nullptr)
        job_refuse(job, path, "%s", error.message);
    else if (strcmp(path, GALLERY_FILE) == 0)
        job_say(job, RETROARC_SKIPPED, path, "the gallery is not part of the game");
    else if (format->sound_folder != nullptr &&
             g_ascii_strncasecmp(path, SOUNDS, strlen(SOUNDS)) == 0)
        take_sound(pack, job, &edit, candidate);
    else if (format->packer != nullptr && is_sheet)
        job_take_sheet(job, &edit);
    else if (format->packer == nullptr || !format->packer->take(job, &edit))
        turn_down(job, &edit);
}

bool pack_check_intact(Archive *archive, RetroarcError *error)
{
    if (!archive_load(archive, error))
        return false;
    g_autoptr(Problems) problems = archive_inspect(archive);
    const RetroarcError *failure = problems_failure(problems);
    if (failure != nullptr)
        return FAIL_WITH(error, failure);
    return problems_find(problems, RETROARC_DAMAGE) == nullptr ||
           FAIL(error, EBADMSG,
                "%s: it is damaged, so nothing is packed or compared; `retroarc check` says where",
                archive->source->path);
}

const Source *pack_keep(Retroarc *tree, Blob *bytes, const char *name)
{
    return tree_keep(tree, source_in_memory(bytes, "the result", name),
                     (GDestroyNotify)source_free);
}

void job_replace_neighbour(EditJob *job, const Source *old, Blob *bytes)
{
    if (job->replacements == nullptr)
        job_refuse(
            job, "",
            "%s would have to change too; give the game's folder or download as the original",
            old->name);
    else
        g_hash_table_insert(job->replacements, (void *)old,
                            (void *)pack_keep(job->archive->tree, bytes, old->name));
}

Archive *pack_open_result(const Archive *original, const Source *result, RetroarcError *error)
{
    Member *member = tree_member(original->tree, (Member){.source = (Source *)result});
    Archive *archive = archive_open(original->tree, member, original->neighbours, error);
    return archive != nullptr && archive_load(archive, error) ? archive : nullptr;
}

/* An edit can be sound in itself, and still break the file: a raw entry that is cut short, say. */
static void check_result(EditJob *job, const Source *packed)
{
    const Archive *original = job->archive;
    RetroarcError error;
    Archive *result = pack_open_result(original, packed, &error);
    if (result == nullptr) {
        job_refuse(job, "", "%s", error.message);
        return;
    }
    g_autoptr(Problems) problems = archive_inspect(result);
    for (size_t i = 0; i < problems->len; i++)
        if (problems_at(problems, i)->kind == RETROARC_DAMAGE)
            job_refuse(job, "", "%s would be damaged: %s", problems_at(problems, i)->entry,
                       problems_at(problems, i)->message);
    if (job->refusals == 0 && result->format == original->format &&
        result->format->packer->review != nullptr)
        result->format->packer->review(job, result);
}

static int compare_ranks(const void *left, const void *right, void *packer)
{
    int (*rank)(const char *) = ((const Packer *)packer)->rank;
    return rank((*(const Candidate *const *)left)->inner_path) -
           rank((*(const Candidate *const *)right)->inner_path);
}

const Source *pack_archive(Pack *pack, Archive *archive, const char *folder, GPtrArray *candidates,
                           RetroarcError *error)
{
    const Packer *packer = archive->format->packer;
    g_autoptr(GTree) claims = job_claims_new();
    EditJob job = {archive,
                   pack->job.options,
                   folder,
                   pack->job.edits,
                   record_get(pack->record, RECORD_SLIPS, folder),
                   .replacements = pack->job.replacements,
                   .claims = claims,
                   .is_other_source = pack->job.is_other_source,
                   .is_unrecorded_copy = pack->job.is_unrecorded_copy};
    if (packer != nullptr &&
        (!pack_check_intact(archive, error) || (job.state = packer->read(&job, error)) == nullptr))
        return nullptr;
    if (packer != nullptr && packer->rank != nullptr)
        g_ptr_array_sort_with_data(candidates, compare_ranks, (void *)packer);
    for (size_t i = 0; i < candidates->len; i++)
        if (!((const Candidate *)candidates->pdata[i])->is_unchanged)
            take(pack, &job, candidates->pdata[i]);
    const Source *result = archive->source;
    if (packer != nullptr && job.refusals == 0) {
        g_autoptr(Blob) packed = packer->write(&job, error);
        result =
            packed != nullptr ? pack_keep(archive->tree, packed, archive->source->name) : nullptr;
    }
    if (result != nullptr && result != archive->source && job.refusals == 0)
        check_result(&job, result);
    if (packer != nullptr)
        packer->free_state(job.state);
    pack->job.refusals += job.refusals;
    return result;
}
