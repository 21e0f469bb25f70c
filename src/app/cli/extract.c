#include "app/cli/destination.h"
#include "app/cli/output.h"
#include "app/cli/selection.h"
#include "app/common/report.h"
#include "base/parallel.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { FILES_PER_BATCH = 8, PROGRESS_MICROSECONDS = 100000 };

typedef struct Task {
    const Item *item;
    const struct Task *twin; /* an earlier name of the same file */
    bool written;
} Task;

typedef struct {
    Destination destination;
    GPtrArray *phase; /* the Tasks being worked on */
    size_t total;
    bool on_terminal;
    atomic_bool stopped;

    pthread_mutex_t lock; /* over the rest */
    size_t done;
    size_t kept;
    size_t unreadable;
    size_t damaged;
    RetroarcError first_kept;
    gint64 shown_at;
} Extraction;

static void clear_progress(const Extraction *extraction)
{
    if (extraction->on_terminal)
        fputs("\r\033[K", stderr);
}

static void note_outcome(Extraction *extraction, const RetroarcError *error)
{
    pthread_mutex_lock(&extraction->lock);
    extraction->done++;
    if (error != NULL && error->code == EEXIST) {
        if (extraction->kept++ == 0)
            extraction->first_kept = *error;
    } else if (error != NULL && !extraction->stopped) {
        clear_progress(extraction);
        report("%s", error->message);
        /* A file that cannot be read costs only itself; a failure to write would repeat for all. */
        const bool is_damage = error->code == EBADMSG;
        extraction->damaged += is_damage;
        extraction->unreadable += !is_damage;
        extraction->stopped = !is_damage && error->code != EIO;
    }
    gint64 now = g_get_monotonic_time();
    if (extraction->on_terminal && now - extraction->shown_at >= PROGRESS_MICROSECONDS) {
        extraction->shown_at = now;
        fprintf(stderr, "\rextracting: %zu of %zu files (%zu%%)", extraction->done,
                extraction->total, extraction->done * 100 / extraction->total);
    }
    pthread_mutex_unlock(&extraction->lock);
}

static bool in_same_folder(const char *a, const char *b)
{
    const char *slash = strrchr(a, '/');
    size_t length = slash != NULL ? (size_t)(slash + 1 - a) : 0;
    return strncmp(a, b, length) == 0 && strchr(b + length, '/') == NULL;
}

static void write_batch(size_t batch, void *context)
{
    Extraction *extraction = context;
    Task **tasks = (Task **)extraction->phase->pdata;
    const size_t end = MIN((batch + 1) * FILES_PER_BATCH, extraction->phase->len);
    int folder = -1;
    for (size_t i = batch * FILES_PER_BATCH;
         i < end && !extraction->stopped && output_interruption() == 0; i++) {
        Task *task = tasks[i];
        const char *path = task->item->path;
        RetroarcError error;
        if (folder >= 0 && !in_same_folder(tasks[i - 1]->item->path, path)) {
            close(folder);
            folder = -1;
        }
        if (folder < 0)
            folder = destination_open_folder(&extraction->destination, path, &error);
        const char *twin =
            task->twin != NULL && task->twin->written ? task->twin->item->path : NULL;
        task->written = folder >= 0 && destination_write(&extraction->destination, folder, path,
                                                         task->item->node, twin, &error);
        note_outcome(extraction, task->written ? NULL : &error);
    }
    if (folder >= 0)
        close(folder);
}

static void run_phase(Extraction *extraction, GPtrArray *tasks)
{
    extraction->phase = tasks;
    parallel_for((tasks->len + FILES_PER_BATCH - 1) / FILES_PER_BATCH, write_batch, extraction);
}

/* Whether a PATH that overlaps another has named this file already. */
static bool is_listed(const Task *latest, const char *path)
{
    for (; latest != NULL; latest = latest->twin)
        if (strcmp(latest->item->path, path) == 0)
            return true;
    return false;
}

/* Second names wait for the first, so that they can be hard links. */
static void write_selection(Extraction *extraction, const Selection *selection)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < selection->items->len; i++) {
        const Item *item = selection_at(selection, i);
        Task task = {item, g_hash_table_lookup(latest, item->node), false};
        if (retroarc_is_folder(item->node) || is_listed(task.twin, item->path))
            continue;
        Task *listed = g_memdup2(&task, sizeof task);
        g_ptr_array_add(task.twin == NULL ? files : links, listed);
        g_hash_table_insert(latest, item->node, listed);
    }
    extraction->total = (size_t)files->len + links->len;
    run_phase(extraction, files);
    run_phase(extraction, links);
    clear_progress(extraction);
}

Status command_extract(const Invocation *invocation)
{
    RetroarcError error;
    g_auto(Selection) selection = selection_new();
    char *whole_tree[] = {"", NULL};
    char **paths = invocation->operands[1] != NULL ? invocation->operands + 1 : whole_tree;
    for (; *paths != NULL; paths++)
        if (!selection_add_path(&selection, invocation, *paths, true, &error))
            return command_fail(&error);

    Extraction extraction = {
        .destination = {invocation->operands[0], -1, invocation->force, invocation->tree},
        .on_terminal = isatty(STDERR_FILENO),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    if (!destination_open(&extraction.destination, &error))
        return command_fail(&error);
    output_catch_signals();
    write_selection(&extraction, &selection);
    close(extraction.destination.descriptor);
    output_raise_interruption();

    /* Of a collection, only the archives that were asked for have been opened. */
    const ProblemCounts problems =
        report_problem_summary(invocation->tree, RETROARC_PROBLEMS_OF_OPENED);
    /* A hole can hide names. That matters only if the whole tree was asked for. */
    const size_t hidden = invocation->operands[1] == NULL ? problems.read_failures : 0;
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
