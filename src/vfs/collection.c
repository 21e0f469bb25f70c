#include "vfs/collection.h"

#include "base/names.h"
#include "base/parallel.h"
#include "formats/gallery/gallery.h"
#include "formats/json.h"
#include "io/packages/package_folder.h"
#include "vfs/files.h"
#include "vfs/shelf.h"

enum { FEWEST_SHARED = 64 /* among threads */ };

static bool write_index(TextJob *job)
{
    Collection *collection = (Collection *)job->subject;
    g_autoptr(GString) files = g_string_new(nullptr);
    if (!gallery_files_write(files, collection->node, LIST_TOP, job->error))
        return false;
    g_autoptr(Problems) problems = problems_new();
    problems_add_all(problems, collection->container->problems);
    problems_add_all(problems, collection->problems);
    pthread_mutex_lock(&collection->games_lock);
    if (collection->games == nullptr)
        collection->games = shelf_describe(collection->node, collection->scripts);
    json_t *about = json_deep_copy(collection->games);
    pthread_mutex_unlock(&collection->games_lock);
    json_object_set_new(about, "title", json_take_string(gallery_title(collection->node)));
    json_object_set_new(about, "trail", gallery_trail(collection->node));
    return gallery_write(
        job->out, &(Gallery){about, problems, files->str, collection->scripts->str}, job->error);
}

static bool is_name_of_game(const char *file_name, const void *tree)
{
    return format_suggested_by(((const Retroarc *)tree)->formats, file_name);
}

/* The folder that a file opens into. nullptr, with EMEDIUMTYPE or a failure, if it stays a file. */
static RetroarcNode *open_in_place(const Collection *collection, size_t index, Member *member,
                                   RetroarcError *error)
{
    Retroarc *tree = collection->origin.tree;
    const char *name = member->source->name;
    error->code = EMEDIUMTYPE;
    if (member->stays_a_file)
        return nullptr;
    Archive *archive = game_folder_archive(collection->files, index, error);
    if (archive != nullptr && archive->format->needs_data_file &&
        !archive_read_index(archive, error))
        return nullptr;
    if (archive != nullptr)
        return archive_new_folder(archive);
    if (member->folder == nullptr && error->code == EMEDIUMTYPE)
        member->folder = package_folder_open_if(member, is_name_of_game, tree, tree->store, error);
    if (member->folder != nullptr)
        return collection_new(tree, member, collection->files);
    /* A file whose name suggests no game is not reported here. It fails when it is read. */
    if (!error_is_passing(error) && !is_name_of_game(name, tree) &&
        signature_hint(name) < NAMED_IMAGE)
        error->code = EMEDIUMTYPE;
    return nullptr;
}

/* What became of one of the container's names. */
typedef struct {
    const Collection *collection;
    Member *member;
    RetroarcNode *folder;
    const RetroarcError *failure;
    bool lacks_data_file; /* which `failure` tells of, though the file itself is intact */
} Finding;

static void examine(size_t index, void *findings)
{
    Finding *finding = (Finding *)findings + index;
    const Collection *collection = finding->collection;
    RetroarcError error = {.code = EMEDIUMTYPE};
    Member *member = finding->member = container_member(collection->container, index, &error);
    if (member != nullptr && member->source != nullptr)
        finding->folder = open_in_place(collection, index, member, &error);
    else if (member != nullptr && !container_is_empty(member->folder))
        finding->folder = collection_new(collection->origin.tree, member, collection->files);
    finding->lacks_data_file = finding->folder == nullptr && error.code == ERROR_NO_DATA_FILE;
    if (finding->folder == nullptr && error.code != EMEDIUMTYPE)
        finding->failure = error_keep(&error);
}

static void add_member(FolderBuilder *builder, Names *names, const char *stored_name,
                       const Finding *finding)
{
    g_autofree char *name = name_clean(stored_name);
    Problems *problems = finding->collection->problems;
    if (finding->lacks_data_file) {
        problems_add_note(problems, finding->failure->message);
    } else if (finding->failure != nullptr) {
        builder_note_failure(builder, finding->failure);
        problems_add_cause(problems, name, finding->failure);
    }
    if (finding->folder != nullptr)
        builder_add(builder, names_claim(names, name), finding->folder);
    else if (finding->member != nullptr && finding->member->source != nullptr)
        builder_add_member(builder, names_claim(names, name), finding->member);
    else if (finding->failure != nullptr)
        builder_add_failure(builder, names_claim(names, name), finding->failure);
}

static bool fill_collection(FolderBuilder *builder)
{
    const Collection *collection = builder->subject;
    const GPtrArray *members = container_names(collection->container, builder->error);
    if (members == nullptr)
        return false;
    g_array_set_size(collection->problems, 0); /* of an earlier try */
    g_autoptr(Names) names = names_new();
    builder_add_text(builder, names_claim(names, GALLERY_FILE),
                     (TextRecipe){write_index, collection, .is_long = true});
    g_autofree Finding *findings = g_new(Finding, members->len);
    for (size_t i = 0; i < members->len; i++)
        findings[i] = (Finding){.collection = collection};
    /* A package gives its members one at a time, and soonest in order. */
    const Source *package = collection->container->source;
    if (members->len >= FEWEST_SHARED && collection->container->is_on_disk)
        parallel_for(members->len, examine, findings);
    else
        for (size_t i = 0; i < members->len; i++)
            examine(i, findings);
    for (size_t i = 0; i < members->len; i++)
        add_member(builder, names, members->pdata[i], &findings[i]);
    return package == nullptr || source_verify(package, builder->error);
}

static void collection_free(void *collection)
{
    g_array_unref(((Collection *)collection)->problems);
    json_decref(((Collection *)collection)->games);
    g_string_free(((Collection *)collection)->scripts, TRUE);
    g_free(collection);
}

RetroarcNode *collection_new(Retroarc *tree, Member *member, GameFolder *outer)
{
    Container *container = member->folder;
    Collection *collection = tree_keep(tree, g_new(Collection, 1), collection_free);
    *collection = (Collection){.origin = {.tree = tree, .path = container->path, .member = member},
                               .container = container,
                               .files = game_folder_new(tree, container, outer),
                               .problems = problems_new(),
                               .games_lock = PTHREAD_MUTEX_INITIALIZER,
                               .scripts = g_string_new(nullptr)};
    collection->node =
        node_new_folder(&collection->origin, (FolderRecipe){fill_collection, collection, 0});
    collection->node->folder->is_sealed = true;
    return collection->node;
}

Collection *collection_of(const RetroarcNode *node)
{
    const bool is_collection =
        retroarc_is_folder(node) && node->folder->recipe.fill == fill_collection;
    return is_collection ? node->folder->recipe.subject : nullptr;
}
