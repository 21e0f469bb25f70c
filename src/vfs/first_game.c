/* Makes sure that what the user has named holds a game, or says what it holds instead. */
#include "vfs/survey.h"

#include "io/file_kind.h"
#include "io/packages/signature.h"
#include "vfs/collection.h"

enum {
    /* A game in a download of up to this size is opened at once, so that its notes can be shown. */
    LARGEST_OPENED_AT_ONCE = 16 << 20,
    MOST_PACKAGES_SEARCHED = 100,
    MOST_FILES_EXAMINED = 200,
    MOST_FILES_NAMED = 3,
};

typedef struct {
    bool may_give_up;
    size_t packages;
    GString *cause;
} Search;

typedef struct {
    size_t prefix; /* of their paths, which the message has given already */
    size_t examined;
    size_t named;
    GString *advice;
} Suspects;

static bool refuse(const Retroarc *tree, const char *path, const char *found, const char *cause,
                   const char *advice, RetroarcError *error)
{
    g_autofree char *supported = format_list(tree->formats, ", ");
    g_autofree char *aside = *cause != '\0' ? g_strdup_printf(" (%s)", cause) : g_strdup("");
    return FAIL(error, EMEDIUMTYPE,
                "%s: found %s%s%s; supported are %s, also in folders, downloads and disc images",
                path, found, aside, advice, supported);
}

bool survey_refuse_file(const Retroarc *tree, const Source *source, const char *cause,
                        RetroarcError *error)
{
    const FileKind kind = file_kind_of(source);
    g_autofree char *found = kind.description;
    g_autofree char *advice = kind.command != nullptr && *cause == '\0'
                                  ? g_strdup_printf(", which `%s` unpacks", kind.command)
                                  : g_strdup("");
    return refuse(tree, source->path,
                  *cause != '\0' && kind.command == nullptr
                      ? "a zip or the like that cannot be opened"
                      : found,
                  cause, advice, error);
}

static bool is_usable(Archive *archive, GString *cause)
{
    RetroarcError error;
    if (archive->source->outer == nullptr || archive->source->size > LARGEST_OPENED_AT_ONCE ||
        archive_load(archive, &error))
        return true;
    g_string_assign(cause, error.message);
    return false;
}

/* Nobody should wait for a whole shelf to be opened, or for a disc on it to be unpacked. */
static bool is_too_much(Search *search, Container *container)
{
    const Source *package = container->source;
    if (package != nullptr)
        return package->is_compressed && package->size > LARGEST_OPENED_AT_ONCE;
    RetroarcError ignored; /* listing the folder meets it again */
    const GPtrArray *names = container_names(container, &ignored);
    for (size_t i = 0; names != nullptr && i < names->len; i++)
        search->packages += signature_hint(names->pdata[i]) != NAMED_OTHERWISE;
    return search->packages > MOST_PACKAGES_SEARCHED;
}

static bool ends_search(RetroarcNode *folder, void *context)
{
    Search *search = context;
    if (archive_of(folder) != nullptr)
        return is_usable(archive_of(folder), search->cause);
    if (search->may_give_up && is_too_much(search, collection_of(folder)->container))
        return true;
    RetroarcError error;
    if (!retroarc_list(folder, &(RetroarcListing){}, &error))
        g_string_assign(search->cause, error.message);
    return false;
}

static void note_first_problem(const RetroarcProblem *problem, void *cause)
{
    if (((GString *)cause)->len == 0)
        g_string_assign(cause, problem->message);
}

static bool name_suspects(RetroarcNode *folder, void *context)
{
    Suspects *suspects = context;
    RetroarcError ignored;
    RetroarcListing listing = {};
    if (collection_of(folder) != nullptr && folder_is_built(folder))
        retroarc_list(folder, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        const RetroarcNode *node = listing.entries[i].node;
        const Source *file = retroarc_is_folder(node) ? nullptr : node->origin->source;
        if (file == nullptr || file->head_is_costly ||
            (file->is_compressed && file->size > LARGEST_OPENED_AT_ONCE))
            continue;
        const FileKind kind = file_kind_of(file);
        if (kind.command != nullptr)
            g_string_append_printf(suspects->advice, "%s %s (%s: `%s`)",
                                   suspects->named++ == 0 ? "; one may be inside" : ",",
                                   file->path + MIN(strlen(file->path), suspects->prefix),
                                   kind.description, kind.command);
        g_free(kind.description);
        if (++suspects->examined == MOST_FILES_EXAMINED || suspects->named == MOST_FILES_NAMED)
            return true;
    }
    return false;
}

bool survey_finds_game(Retroarc *tree, const char *path, bool may_give_up, RetroarcError *error)
{
    RetroarcNode *root = retroarc_node(tree, RETROARC_ROOT_INODE);
    if (archive_of(root) != nullptr)
        return archive_load(archive_of(root), error);
    Container *container = collection_of(root)->container;
    if (container_names(container, error) == nullptr)
        return false;
    g_autoptr(GString) cause = g_string_new(nullptr);
    const bool has_game =
        survey_visit(tree, ends_search,
                     &(Search){may_give_up && container->is_on_disk, .cause = cause}) != nullptr;
    root->folder->is_sealed = !folder_is_built(root);
    if (has_game)
        return true;
    if (!retroarc_list(root, &(RetroarcListing){}, error))
        return false;
    retroarc_visit_problems(tree, RETROARC_PROBLEMS_SEEN, note_first_problem, cause);
    g_autoptr(GString) advice = g_string_new(nullptr);
    survey_visit(tree, name_suspects,
                 &(Suspects){strlen(container->path) + !g_str_has_suffix(container->path, "/"),
                             .advice = advice});
    return refuse(tree, path, "no readable game file in it", cause->str, advice->str, error);
}
