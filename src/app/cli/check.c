#include "app/cli/progress.h"
#include "app/cli/selection.h"
#include "app/common/report.h"
#include "base/parallel.h"
#include "base/text.h"

#include <stdatomic.h>

typedef struct {
    const Selection *selection;
    atomic_size_t files;
    atomic_size_t unreadable;
    atomic_size_t damaged;
    GHashTable *said; /* the messages of the problems, which the files would repeat */
    ProblemCounts problems;
} Check;

static bool discard([[maybe_unused]] const uint8_t *bytes, [[maybe_unused]] size_t size,
                    [[maybe_unused]] void *context, [[maybe_unused]] RetroarcError *error)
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
    if (retroarc_stream(item->node, discard, nullptr, &error)) {
        check->files++;
    } else if (!g_hash_table_contains(check->said, error.message)) {
        print_line(stdout, "%s: %s", item->path, error.message);
        ++*(error_is_damage(&error) ? &check->damaged : &check->unreadable);
    }
    progress_step();
}

static void print_problem(const RetroarcProblem *problem, void *context)
{
    Check *check = context;
    ProblemCounts *counts = &check->problems;
    if (problem->offset == 0 && problem->kind == RETROARC_DAMAGE)
        g_hash_table_add(check->said, g_strdup(problem->message));
    if (problem->is_about_release)
        return;
    g_autofree char *line = problem_line(problem);
    if (problem->kind == RETROARC_NOTE)
        report("%s", line);
    else
        print_line(stdout, "%s", line);
    counts->damage += problem->kind == RETROARC_DAMAGE;
    counts->read_failures += problem->kind == RETROARC_READ_FAILURE;
}

Status command_check(const Invocation *invocation)
{
    RetroarcError error;
    g_auto(Selection) selection = selection_new();
    if (!selection_add_path(&selection, invocation, "", true, &error))
        return command_fail(&error);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    Check check = {&selection, .said = said};
    retroarc_visit_problems(invocation->tree, RETROARC_PROBLEMS_ALL, print_problem, &check);
    size_t files = 0;
    for (size_t i = 0; i < selection.items->len; i++)
        files += !retroarc_is_folder(selection_at(&selection, i)->node);
    progress_set_total(files);
    parallel_for(selection.items->len, decode, &check);
    ProblemCounts problems = check.problems;
    problems.damage += check.damaged;

    /* Nothing is known of what could not be read, so that outweighs any damage. */
    static const char *const VERDICTS[] = {"intact", "damaged", "not fully readable"};
    const Status status = problems.read_failures + check.unreadable + selection.unlisted > 0
                              ? STATUS_FAILED
                          : problems.damage > 0 ? STATUS_DAMAGED
                                                : STATUS_INTACT;
    print_line(stdout, "%s: %s: %zu files decoded, %zu problem%s", invocation->file,
               VERDICTS[status], check.files, problems.damage, text_plural_ending(problems.damage));
    return status;
}
