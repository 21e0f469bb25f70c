#include "vfs/survey.h"

#include "vfs/collection.h"

RetroarcNode *survey_visit(Retroarc *tree, FolderVisitor *visit, void *context)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, retroarc_node(tree, RETROARC_ROOT_INODE));
    for (size_t next = 0; next < queue->len; next++) {
        RetroarcNode *folder = queue->pdata[next];
        if (visit(folder, context))
            return folder;
        RetroarcError ignored;
        RetroarcListing listing = {};
        if (collection_of(folder) != nullptr && folder_is_built(folder))
            retroarc_list(folder, &listing, &ignored);
        /* Archives at once, so that a search that ends at one has read no folder beside it. */
        for (size_t i = 0; i < listing.count; i++) {
            RetroarcNode *child = listing.entries[i].node;
            if (collection_of(child) != nullptr)
                g_ptr_array_add(queue, child);
            else if (archive_of(child) != nullptr && visit(child, context))
                return child;
        }
    }
    return nullptr;
}

typedef struct {
    ArchiveTest *test;
    void *context;
} Search;

static bool search_folder(RetroarcNode *folder, void *context)
{
    const Search *search = context;
    if (archive_of(folder) != nullptr)
        return search->test(archive_of(folder), search->context);
    RetroarcError ignored;
    retroarc_list(folder, &(RetroarcListing){}, &ignored);
    return false;
}

Archive *survey_find(Retroarc *tree, ArchiveTest *test, void *context)
{
    const RetroarcNode *found = survey_visit(tree, search_folder, &(Search){test, context});
    return found != nullptr ? archive_of(found) : nullptr;
}

Access survey_access(const Archive *archive)
{
    Access access = origin_access(&archive->top);
    for (const RetroarcNode *node = archive->top_folder; node->parent != node; node = node->parent)
        access = access_to_both(access, origin_access(node->parent->origin));
    return access;
}

typedef struct {
    RetroarcProblemScope scope;
    RetroarcProblemVisitor *visit;
    void *context;
} Report;

static void report_list(const Report *report, const char *path, const Problems *problems)
{
    for (size_t i = 0; i < problems->len; i++) {
        const Problem *problem = problems_at(problems, i);
        report->visit(&(RetroarcProblem){problem->kind, path, problem->entry, problem->offset,
                                         problem->message, problem->is_about_release},
                      report->context);
    }
}

static bool report_folder(RetroarcNode *folder, void *context)
{
    const Report *report = context;
    const char *path = folder->origin->path;
    const bool reads_all = report->scope == RETROARC_PROBLEMS_ALL;
    Archive *archive = archive_of(folder);
    RetroarcError error;
    RetroarcListing listing;
    if (reads_all && !(archive != nullptr ? archive_load(archive, &error)
                                          : retroarc_list(folder, &listing, &error))) {
        const RetroarcProblemKind kind =
            error_is_damage(&error) ? RETROARC_DAMAGE : RETROARC_READ_FAILURE;
        report->visit(&(RetroarcProblem){kind, path, "(file)", .message = error.message},
                      report->context);
    } else if (archive != nullptr && archive->loaded) {
        g_autoptr(Problems) problems = report->scope != RETROARC_PROBLEMS_SEEN
                                           ? archive_inspect(archive)
                                           : g_array_ref(archive->problems);
        report_list(report, path, problems);
    } else if (archive == nullptr && folder_is_built(folder)) {
        report_list(report, path, collection_of(folder)->container->problems);
        report_list(report, path, collection_of(folder)->problems);
    }
    return false;
}

void retroarc_visit_problems(Retroarc *tree, RetroarcProblemScope scope,
                             RetroarcProblemVisitor *visit, void *context)
{
    survey_visit(tree, report_folder, &(Report){scope, visit, context});
}
