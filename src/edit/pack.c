/* Finds the real edits in a folder, and the archive or file that each belongs to. */
#include "edit/pack.h"

#include "base/parallel.h"
#include "base/text.h"
#include "io/disk/disk.h"
#include "vfs/collection.h"

#include <fcntl.h>
#include <unistd.h>

static void clear_candidate(void *candidate)
{
    g_free(((Candidate *)candidate)->path);
}

GArray *candidates_new(void)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    return candidates;
}

/* What editors and file managers leave beside the files that they save. */
static bool is_editors_own(const char *name)
{
    static const char *const EXTENSIONS[] = {
        ".xcf",           ".ase",           ".aseprite", ".kra", ".psd",   ".mo",  ".bak",
        ".tiled-project", ".tiled-session", ".tx",       ".tj",  ".world", nullptr};
    return (*name == '.' && !g_str_has_prefix(name, ".wh.")) || g_str_has_suffix(name, "~") ||
           text_has_any_extension(name, EXTENSIONS) || g_ascii_strcasecmp(name, "Thumbs.db") == 0 ||
           g_ascii_strcasecmp(name, "desktop.ini") == 0;
}

static RetroarcNode *root_of(const Pack *pack)
{
    return retroarc_node(pack->tree, RETROARC_ROOT_INODE);
}

static bool is_in_tree(const Pack *pack, const char *path)
{
    RetroarcNode *node = job_descend(pack->tree, &path);
    return *path == '\0' || job_find(node, path) != nullptr;
}

static bool collect(Pack *pack, Container *folder, const char *prefix, GArray *candidates,
                    RetroarcError *error)
{
    const GPtrArray *names = container_names(folder, error);
    for (size_t i = 0; names != nullptr && i < names->len; i++) {
        RetroarcError cause;
        g_autofree char *path = g_build_filename(prefix, names->pdata[i], nullptr);
        if (strcmp(names->pdata[i], RETROARC_RECORD_FILE) == 0)
            continue;
        if (record_get(pack->record, RECORD_COPIES, path) != nullptr) {
            g_array_append_vals(
                candidates, &(Candidate){g_steal_pointer(&path), .folder = folder, .index = i}, 1);
            continue;
        }
        Member *member = container_member(folder, i, &cause);
        if (is_editors_own(names->pdata[i]) && !is_in_tree(pack, path))
            job_say(&pack->job, RETROARC_SKIPPED, path, "it is not part of the game");
        else if ((member == nullptr && cause.code == EMEDIUMTYPE) ||
                 g_str_has_prefix(names->pdata[i], ".wh."))
            job_refuse(&pack->job, path,
                       "it is not a file; if it marks a deletion, pack cannot delete");
        else if (member == nullptr || (member->source == nullptr &&
                                       !collect(pack, member->folder, path, candidates, &cause)))
            job_refuse(&pack->job, path, "%s", cause.message);
        else if (member->source != nullptr)
            g_array_append_vals(candidates,
                                &(Candidate){g_steal_pointer(&path), member->source,
                                             .access = member_access(member)},
                                1);
    }
    return names != nullptr;
}

typedef struct {
    const Pack *pack;
    GArray *candidates;
} Lookup;

/* This is done for thousands of files, and takes a third of the time that opening a member does. */
static bool digest_file(const Candidate *candidate, Digest *digest)
{
    g_autofree char *path = g_build_filename(
        candidate->folder->path, candidate->folder->names->pdata[candidate->index], nullptr);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    struct stat status;
    Digester digester = digester_new();
    uint8_t chunk[1 << 16];
    ssize_t count =
        descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? 1 : -1;
    while (count > 0 && (count = read(descriptor, chunk, sizeof chunk)) > 0)
        digester_add(&digester, chunk, (size_t)count);
    if (descriptor >= 0)
        close(descriptor);
    *digest = digester_end(&digester);
    return count == 0;
}

static void look_up(size_t index, void *context)
{
    const Pack *pack = ((const Lookup *)context)->pack;
    const RetroarcRecord *record = pack->record;
    Candidate *candidate = &g_array_index(((const Lookup *)context)->candidates, Candidate, index);
    RetroarcError ignored; /* taking it meets that again */
    Digest digest;
    if (candidate->source == nullptr)
        candidate->is_unchanged =
            digest_file(candidate, &digest) &&
            record_has_digest(record, RECORD_COPIES, candidate->path, &digest);
    else if (record_get(record, RECORD_EXACT, candidate->path) != nullptr)
        candidate->is_exact = source_digest(candidate->source, &digest, &ignored) &&
                              record_has_digest(record, RECORD_EXACT, candidate->path, &digest);
    pack->tree->files_compared += candidate->is_unchanged;
}

static void open_changed(Pack *pack, GArray *candidates)
{
    parallel_for(candidates->len, look_up, &(Lookup){pack, candidates});
    for (guint i = 0; i < candidates->len;) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i++);
        RetroarcError cause = {.message = "it is not a file"};
        if (candidate->source != nullptr || candidate->is_unchanged)
            continue;
        Member *member = container_member(candidate->folder, candidate->index, &cause);
        if (member != nullptr && member->source != nullptr) {
            candidate->source = member->source;
            candidate->access = member_access(member);
        } else {
            job_refuse(&pack->job, candidate->path, "%s", cause.message);
            g_array_remove_index(candidates, --i);
        }
    }
}

/* The copy of a download has the game's tree further down, and that of a game has it further up. */
static bool check_level(const Pack *pack, const GArray *candidates, RetroarcError *error)
{
    const char *edits = pack->job.options->edits;
    const bool is_collection = collection_of(root_of(pack)) != nullptr;
    const char *stray = nullptr;
    for (size_t i = 0; i < candidates->len; i++) {
        const char *path = g_array_index(candidates, Candidate, i).path;
        const char *rest = path;
        if (strcmp(path, GALLERY_FILE) != 0 &&
            (is_collection ? job_descend(pack->tree, &rest) != root_of(pack)
                           : job_find(root_of(pack), path) != nullptr))
            return true;
        if (stray == nullptr && (is_collection ? strchr(path, '/') != nullptr
                                               : g_str_has_suffix(path, "/" MANIFEST_FILE) &&
                                                     !g_str_has_prefix(path, "raw/")))
            stray = path;
    }
    if (stray == nullptr)
        return true;
    if (is_collection)
        return FAIL(error, EINVAL,
                    "%s: it is not laid out like the tree of %s: %s belongs in the folder that is "
                    "named after its game file",
                    edits, root_of(pack)->origin->path, stray);
    g_autofree char *folder = g_path_get_dirname(stray);
    g_autofree char *meant = g_build_filename(edits, folder, nullptr);
    return FAIL(error, EINVAL, "%s: it is not laid out like the game's tree; did you mean %s?",
                edits, meant);
}

/* Without a record, every file that differs from this archive's would pass for an edit. */
static bool check_source(Pack *pack, const Archive *archive, const char *folder,
                         RetroarcError *error)
{
    const bool has_record = record_get(pack->record, RECORD_SOURCES, folder) != nullptr;
    g_autofree char *path = g_build_filename(folder, MANIFEST_FILE, nullptr);
    g_autoptr(Blob) text = has_record ? nullptr : job_load_edit(&pack->job, path);
    g_autoptr(json_t) manifest = text != nullptr ? json_from_file(text, error) : nullptr;
    const char *named = json_text_at(manifest, "sha256");
    g_autofree char *shown = g_build_filename(pack->job.options->edits, folder, nullptr);
    Digest digest;
    pack->job.is_other_source = false;
    pack->job.is_unrecorded_copy = *named != '\0';
    if (!has_record && *named == '\0')
        return true;
    if (!source_digest(archive->source, &digest, error))
        return false;
    pack->job.is_other_source =
        has_record && !record_has_digest(pack->record, RECORD_SOURCES, folder, &digest);
    if (pack->job.is_other_source)
        job_say(&pack->job, RETROARC_ADVICE, "",
                "%s was made from another file than %s; only what has been edited in it is packed",
                shown, archive->source->path);
    return has_record || strcmp(named, digest.text) == 0 ||
           FAIL(error, EINVAL,
                "%s: its " MANIFEST_FILE " says that it is a copy of another file than %s; pack "
                "that one, or keep only the edited files",
                shown, archive->source->path);
}

/* The archive's own source if nothing is edited. */
static const Source *pack_group(Pack *pack, Archive *archive, GPtrArray *candidates,
                                RetroarcError *error)
{
    const Candidate *first = candidates->len > 0 ? candidates->pdata[0] : nullptr;
    g_autofree char *folder =
        first != nullptr ? job_path_before(first->path, first->inner_path) : g_strdup("");
    if (!check_source(pack, archive, folder, error))
        return nullptr;
    candidates_compare(candidates, archive->top_folder);
    bool is_edited = pack->job.replacements == nullptr;
    for (size_t i = 0; i < candidates->len; i++)
        is_edited |= !((const Candidate *)candidates->pdata[i])->is_unchanged;
    return is_edited ? pack_archive(pack, archive, folder, candidates, error) : archive->source;
}

/* The name of an archive in `folder` whose tree has the folder that `path` starts with, or nullptr.
 */
static const char *archive_meant_by(RetroarcNode *folder, const char *path)
{
    RetroarcListing listing = {};
    g_autofree char *first = g_strndup(path, strcspn(path, "/"));
    if (strchr(path, '/') != nullptr)
        retroarc_list(folder, &listing, &(RetroarcError){});
    for (size_t i = 0; i < listing.count; i++)
        if (archive_of(listing.entries[i].node) != nullptr &&
            job_find_child(listing.entries[i].node, first) != nullptr)
            return listing.entries[i].name;
    return nullptr;
}

static void take_plain_file(Pack *pack, RetroarcNode *node, Candidate *candidate)
{
    const Member *member = node->origin->member;
    const bool is_page = !retroarc_is_folder(node) && node->origin->source == nullptr;
    const char *inner_path = candidate->inner_path;
    if (candidate->is_unchanged || is_page)
        return;
    const char *meant = archive_meant_by(node, inner_path);
    if (meant != nullptr)
        job_refuse(&pack->job, candidate->path,
                   "it belongs in the folder that is named after its game file, such as %s", meant);
    else if (retroarc_is_folder(node) && *inner_path != '\0')
        pack_add_file(pack, node, g_strdup(inner_path), candidate);
    else if (*inner_path != '\0' || member->source == nullptr)
        job_refuse(&pack->job, candidate->path,
                   "the original has a file where this has a folder, or the reverse");
    else
        pack_replace_file(pack, member->source, candidate);
}

/* Those of one archive are next to one another. */
static bool pack_collection(Pack *pack, GArray *candidates, RetroarcError *error)
{
    for (size_t i = 0; i < candidates->len;) {
        g_autoptr(GPtrArray) group = g_ptr_array_new();
        RetroarcNode *owner = nullptr;
        for (; i < candidates->len; i++) {
            Candidate *candidate = &g_array_index(candidates, Candidate, i);
            candidate->inner_path = candidate->path;
            RetroarcNode *node = job_descend(pack->tree, &candidate->inner_path);
            if (owner != nullptr && node != owner)
                break;
            if (archive_of(node) == nullptr || *candidate->inner_path == '\0') {
                take_plain_file(pack, node, candidate);
            } else {
                owner = node;
                g_ptr_array_add(group, candidate);
            }
        }
        const Source *result =
            owner != nullptr ? pack_group(pack, archive_of(owner), group, error) : nullptr;
        if (owner != nullptr && result == nullptr && pack->job.refusals == 0)
            return false;
        if (result != nullptr && result != archive_of(owner)->source &&
            !g_hash_table_insert(pack->job.replacements, owner->origin->member->source,
                                 (void *)result))
            job_refuse(&pack->job, "", "%s is edited under two names", owner->origin->path);
    }
    return true;
}

static const Source *pack_lone_archive(Pack *pack, GArray *candidates, RetroarcError *error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        candidate->inner_path = candidate->path;
        g_ptr_array_add(all, candidate);
    }
    return pack_group(pack, archive_of(root_of(pack)), all, error);
}

static void addition_free(void *addition)
{
    g_free(((Addition *)addition)->path);
    g_free(addition);
}

bool retroarc_pack(Retroarc *tree, const RetroarcPackOptions *options, RetroarcError *error)
{
    RetroarcNode *root = retroarc_node(tree, RETROARC_ROOT_INODE);
    const bool is_collection = collection_of(root) != nullptr;
    Container *edits =
        tree_keep(tree, disk_folder_open(&tree->disk, options->edits, &(struct stat){}, error),
                  (GDestroyNotify)container_free);
    g_autoptr(RetroarcRecord) record =
        edits != nullptr ? record_find(options->edits, error) : nullptr;
    g_autoptr(GArray) candidates = candidates_new();
    g_autoptr(GHashTable) replacements =
        is_collection ? g_hash_table_new(nullptr, nullptr) : nullptr;
    g_autoptr(GPtrArray) additions = g_ptr_array_new_with_free_func(addition_free);
    Pack pack = {{.options = options, .folder = "", .edits = edits, .replacements = replacements},
                 tree,
                 record,
                 additions};
    if (record == nullptr || !collect(&pack, edits, "", candidates, error) ||
        !check_level(&pack, candidates, error))
        return false;
    open_changed(&pack, candidates);
    const Source *result = is_collection ? nullptr : pack_lone_archive(&pack, candidates, error);
    const bool is_packed =
        is_collection ? pack_collection(&pack, candidates, error) : result != nullptr;
    if (pack.job.refusals > 0)
        return FAIL(error, EINVAL, "%zu edit%s cannot be packed, so nothing is written",
                    pack.job.refusals, text_plural_ending(pack.job.refusals));
    if (!is_packed)
        return false;
    return is_collection
               ? pack_put_folder(&pack, error)
               : options->put("", file_new_apart(tree, result, origin_access(root->origin)),
                              options->context, error);
}
