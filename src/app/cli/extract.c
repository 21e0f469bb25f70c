#include "app/cli/destination.h"
#include "app/cli/output.h"
#include "app/cli/progress.h"
#include "app/cli/selection.h"
#include "app/common/report.h"
#include "base/names.h"
#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { FILES_PER_BATCH = 8 };

typedef struct {
    const Item *item;
    bool written;
    Digest digest;
} Task;

typedef struct {
    Destination destination;
    GArray *tasks;
    atomic_bool stopped;

    pthread_mutex_t lock; /* over the rest */
    size_t kept;
    size_t unreadable;
    size_t damaged;
    RetroarcError first_kept;
} Extraction;

static void note_outcome(Extraction *extraction, const RetroarcError *error)
{
    progress_step();
    pthread_mutex_lock(&extraction->lock);
    if (error != nullptr && error->code == EEXIST) {
        if (extraction->kept++ == 0)
            extraction->first_kept = *error;
    } else if (error != nullptr && !extraction->stopped) {
        report("%s", error->message);
        /* A file that cannot be read costs only itself; a failure to write would repeat for all. */
        const bool is_damage = error->code == EBADMSG;
        extraction->damaged += is_damage;
        extraction->unreadable += !is_damage;
        extraction->stopped = !is_damage && error->code != EIO;
    }
    pthread_mutex_unlock(&extraction->lock);
}

static bool in_same_folder(const char *a, const char *b)
{
    const char *slash = strrchr(a, '/');
    size_t length = slash != nullptr ? (size_t)(slash + 1 - a) : 0;
    return strncmp(a, b, length) == 0 && strchr(b + length, '/') == nullptr;
}

static void write_batch(size_t batch, void *context)
{
    Extraction *extraction = context;
    Task *tasks = &g_array_index(extraction->tasks, Task, 0);
    const size_t end = MIN((batch + 1) * FILES_PER_BATCH, extraction->tasks->len);
    int folder = -1;
    for (size_t i = batch * FILES_PER_BATCH;
         i < end && !extraction->stopped && output_interruption() == 0; i++) {
        Task *task = &tasks[i];
        const char *path = task->item->path;
        RetroarcError error;
        if (folder >= 0 && !in_same_folder(tasks[i - 1].item->path, path)) {
            close(folder);
            folder = -1;
        }
        if (folder < 0)
            folder = destination_open_folder(&extraction->destination, path, &error);
        Digester digester = digester_new();
        task->written = folder >= 0 && destination_write(&extraction->destination, folder, path,
                                                         task->item->node, &digester, &error);
        task->digest = digester_end(&digester);
        note_outcome(extraction, task->written ? nullptr : &error);
    }
    if (folder >= 0)
        close(folder);
}

/* PATHs that overlap name a file twice. */
static GArray *list_tasks(const Selection *selection)
{
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    g_autoptr(GTree) seen = name_map_new(nullptr);
    for (size_t i = 0; i < selection->items->len; i++) {
        const Item *item = selection_at(selection, i);
        if (retroarc_is_folder(item->node) || g_tree_lookup_node(seen, item->path) != nullptr)
            continue;
        g_tree_insert(seen, g_strdup(item->path), nullptr);
        g_array_append_vals(tasks, &(Task){.item = item}, 1);
    }
    return tasks;
}

/* It names all the files, so it is as private as the most private of them and their folders. */
static bool write_record(const Extraction *extraction, RetroarcRecord *record, RetroarcError *error)
{
    struct stat privacy;
    retroarc_stat(retroarc_node(extraction->destination.tree, RETROARC_ROOT_INODE), &privacy,
                  error);
    privacy.st_mode &= DEFFILEMODE;
    size_t count = 0;
    for (size_t i = 0; i < extraction->tasks->len; i++) {
        const Task *task = &g_array_index(extraction->tasks, Task, i);
        if (!task->written)
            continue;
        count++;
        retroarc_record_add(record, task->item->path, task->item->node, task->digest.text);
        struct stat each;
        for (RetroarcNode *node = task->item->node;
             node != retroarc_parent(node) && retroarc_stat(node, &each, error);
             node = retroarc_parent(node))
            privacy.st_mode &= (each.st_mode & S_IROTH) != 0 ? DEFFILEMODE : S_IRWXU;
    }
    RetroarcSlice text = retroarc_record_close(record);
    g_autofree char *path =
        g_build_filename(extraction->destination.path, RETROARC_RECORD_FILE, nullptr);
    const bool is_written =
        count == 0 || destination_write_bytes(path, text, &privacy, true, error);
    retroarc_release(&text);
    return is_written;
}

Status command_extract(const Invocation *invocation)
{
    RetroarcError error;
    g_auto(Selection) selection = selection_new();
    char *whole_tree[] = {"", nullptr};
    char **paths = invocation->operands[1] != nullptr ? invocation->operands + 1 : whole_tree;
    for (; *paths != nullptr; paths++)
        if (!selection_add_path(&selection, invocation, *paths, true, &error))
            return command_fail(&error);

    g_autoptr(GArray) tasks = list_tasks(&selection);
    Extraction extraction = {
        .tasks = tasks,
        .destination = {invocation->operands[0], -1, invocation->force, invocation->tree},
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    RetroarcRecord *record = destination_open(&extraction.destination, &error)
                                 ? retroarc_record_open(invocation->operands[0], &error)
                                 : nullptr;
    if (record == nullptr)
        return command_fail(&error);
    output_catch_signals();
    progress_set_total(tasks->len);
    parallel_for((tasks->len + FILES_PER_BATCH - 1) / FILES_PER_BATCH, write_batch, &extraction);
    close(extraction.destination.descriptor);
    const bool has_record = write_record(&extraction, record, &error);
    output_raise_interruption();
    if (!has_record && !extraction.stopped)
        return command_fail(&error);

    /* Of a collection, only the archives that were asked for have been opened. */
    const ProblemCounts problems =
        report_problem_summary(invocation->tree, RETROARC_PROBLEMS_OF_OPENED, true);
    /* A hole can hide names. That matters only if the whole tree was asked for. */
    const size_t hidden = invocation->operands[1] == nullptr ? problems.read_failures : 0;
    if (extraction.kept > 0)
        report("%s; %zu existing file%s kept as found. --force replaces what is there",
               extraction.first_kept.message, extraction.kept,
               extraction.kept == 1 ? " was" : "s were");
    if (extraction.stopped ||
        extraction.kept + extraction.unreadable + selection.unlisted + hidden > 0)
        return STATUS_FAILED;
    return problems.damage + extraction.damaged + selection.damaged > 0 ? STATUS_DAMAGED
                                                                        : STATUS_INTACT;
}
