/* The result for a folder, download or disc: its files, with the edited ones in their places. */
#include "edit/pack.h"

#include "base/names.h"
#include "base/text.h"
#include "io/floppy_file.h"
#include "vfs/collection.h"

static bool are_equal(const Source *first, const Source *second)
{
    RetroarcError ignored; /* copying it meets that again */
    Digest a;
    Digest b;
    return first->size == second->size && source_digest(first, &a, &ignored) &&
           source_digest(second, &b, &ignored) && strcmp(a.text, b.text) == 0;
}

void pack_replace_file(Pack *pack, const Source *old, const Candidate *candidate)
{
    const Source *earlier = g_hash_table_lookup(pack->job.replacements, old);
    if (are_equal(old, candidate->source) ||
        (earlier != nullptr && are_equal(earlier, candidate->source)))
        return;
    if (earlier != nullptr) {
        job_refuse(&pack->job, candidate->path, "it disagrees with %s, which also changes %s",
                   earlier->path, old->name);
        return;
    }
    g_hash_table_insert(pack->job.replacements, (void *)old, (void *)candidate->source);
    job_say(&pack->job, RETROARC_PACKED, candidate->path, "replaced");
}

void pack_add_file(Pack *pack, const RetroarcNode *folder, char *path, const Candidate *candidate)
{
    const RetroarcNode *taken = job_find((RetroarcNode *)folder, path);
    if (taken != nullptr && taken->origin->source != nullptr) {
        pack_replace_file(pack, taken->origin->source, candidate);
        g_free(path);
        return;
    }
    const Addition addition = {folder, path, candidate->source,
                               access_to_both(candidate->access, origin_access(folder->origin))};
    g_ptr_array_add(pack->additions, g_memdup2(&addition, sizeof addition));
    job_say(&pack->job, RETROARC_PACKED, candidate->path, "added");
}

static bool put(const Pack *pack, const char *path, RetroarcNode *node, RetroarcError *error)
{
    return pack->job.options->put(path, node, pack->job.options->context, error);
}

static bool holds_edits(const Pack *pack, const RetroarcNode *package)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, pack->job.replacements);
    for (void *old = nullptr; g_hash_table_iter_next(&each, &old, nullptr);)
        for (const Source *outer = ((const Source *)old)->outer; outer != nullptr;
             outer = outer->outer)
            if (outer == package->origin->member->source)
                return true;
    for (size_t i = 0; i < pack->additions->len; i++)
        for (const RetroarcNode *folder = ((const Addition *)pack->additions->pdata[i])->folder;
             folder != folder->parent; folder = folder->parent)
            if (folder == package)
                return true;
    return false;
}

/* The tree changes some names. One from a disk is safe as it was, and the game may need it so. */
static char *name_in_result(const Pack *pack, RetroarcEntry entry)
{
    const Member *member = entry.node->origin->member;
    const Archive *archive = archive_of(entry.node);
    const char *name = member->holder->is_on_disk || strcmp(entry.name, "index~2.html") == 0
                           ? member->name
                           : entry.name;
    /* An edited file is no longer in floppy form. */
    if (archive != nullptr && floppy_file_is_expanded(archive->source) &&
        g_hash_table_contains(pack->job.replacements, member->source)) {
        for (const char *const *extension = archive->format->extensions; *extension != nullptr;
             extension++) {
            g_autofree char *packed = floppy_name_of(*extension);
            if (text_has_extension(name, packed))
                return g_strdup_printf("%.*s%c", (int)strlen(name) - 1, name,
                                       g_ascii_toupper((*extension)[strlen(packed) - 1]));
        }
    }
    return g_strdup(name);
}

static bool put_collection(const Pack *pack, RetroarcNode *folder, const char *path,
                           RetroarcError *error);

static bool put_entry(const Pack *pack, RetroarcEntry entry, const char *folder,
                      RetroarcError *error)
{
    Member *member = entry.node->origin->member;
    if (strcmp(entry.name, GALLERY_FILE) == 0)
        return true;
    if (!retroarc_is_folder(entry.node) &&
        entry.node->origin->source == nullptr) /* it only fails */
        return retroarc_stat(entry.node, &(struct stat){}, error);
    g_autofree char *name = name_in_result(pack, entry);
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    const Source *edited = g_hash_table_lookup(pack->job.replacements, member->source);
    if (member->source == nullptr ||
        (collection_of(entry.node) != nullptr && holds_edits(pack, entry.node)))
        return put_collection(pack, entry.node, path, error);
    return put(pack, path,
               file_new_apart(pack->tree, edited != nullptr ? edited : member->source,
                              member_access(member)),
               error);
}

static bool put_collection(const Pack *pack, RetroarcNode *folder, const char *path,
                           RetroarcError *error)
{
    RetroarcListing listing;
    if (!retroarc_list(folder, &listing, error) || !put(pack, path, folder, error))
        return false;
    const Container *container = collection_of(folder)->container;
    if (problems_find(container->problems, RETROARC_DAMAGE) != nullptr ||
        problems_failure(container->problems) != nullptr)
        return FAIL(
            error, EBADMSG,
            "%s: some of its files are lost, so nothing is packed; `retroarc check` says why",
            container->path);
    for (size_t i = 0; i < listing.count; i++)
        if (!put_entry(pack, listing.entries[i], path, error))
            return false;
    for (size_t i = 0; i < pack->additions->len; i++) {
        const Addition *addition = pack->additions->pdata[i];
        g_autofree char *whole = g_build_filename(path, addition->path, nullptr);
        if (addition->folder == folder &&
            !put(pack, whole, file_new_apart(pack->tree, addition->source, addition->access),
                 error))
            return false;
    }
    return true;
}

bool pack_put_folder(const Pack *pack, RetroarcError *error)
{
    return put_collection(pack, retroarc_node(pack->tree, RETROARC_ROOT_INODE), "", error);
}
