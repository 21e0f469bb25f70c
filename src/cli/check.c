#include "base/parallel.h"
#include "cli/selection.h"
#include "front/report.h"

#include <stdatomic.h>

typedef struct {
    const Selection *selection;
    atomic_size_t files;
    atomic_size_t unreadable;
} Check;

static bool discard(G_GNUC_UNUSED const uint8_t *bytes, G_GNUC_UNUSED size_t size,
                    G_GNUC_UNUSED void *context, G_GNUC_UNUSED RetroarcError *error)
{
    return true;
}

static void decode(size_t index, void *context)
{
    Check *check = context;
    const Item *item = selection_at(check->selection, index);
    RetroarcError error;
    if (retroarc_is_folder(item->node))
        return;
    check->files++;
    if (!retroarc_stream(item->node, discard, NULL, &error)) {
        print_line(stdout, "%s: %s", item->path, error.message);
        check->unreadable++;
    }
}

static void print_problem(const RetroarcProblem *problem, void *count)
{
    g_autofree char *line = problem_line(problem);
    if (problem->entry == NULL) {
        report("%s", line);
    } else {
        print_line(stdout, "%s", line);
        ++*(size_t *)count;
    }
}

Status command_check(const Invocation *invocation)
{
    RetroarcError error;
    g_auto(Selection) selection = selection_new();
    if (!selection_add_path(&selection, invocation, "", true, &error))
        return command_fail(&error);
    size_t problems = 0;
    retroarc_visit_problems(invocation->tree, RETROARC_PROBLEMS_ALL, print_problem, &problems);
    Check check = {.selection = &selection};
    parallel_for(selection.items->len, decode, &check);

    problems += check.unreadable;
    const bool sound = problems == 0 && selection.unlisted == 0;
    print_line(stdout, "%s: %s: %zu files decoded, %zu problem%s", invocation->file,
               sound ? "sound" : "damaged", check.files - check.unreadable, problems,
               problems == 1 ? "" : "s");
    return sound ? STATUS_SOUND : STATUS_DAMAGED;
}
