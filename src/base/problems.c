#include "base/problems.h"

static void clear_problem(void *element)
{
    Problem *problem = element;
    g_free(problem->entry);
    g_free(problem->message);
}

Problems *problems_new(void)
{
    Problems *problems = g_array_new(FALSE, FALSE, sizeof(Problem));
    g_array_set_clear_func(problems, clear_problem);
    return problems;
}

static void append(Problems *problems, Problem problem)
{
    problem.entry = g_strdup(problem.entry);
    /* A message can quote a path, which is any bytes, and is bound for JSON. */
    problem.message = g_utf8_make_valid(problem.message, -1);
    g_array_append_val(problems, problem);
}

void problems_add(Problems *problems, const char *entry, uint64_t offset, const char *format, ...)
{
    if (problems == nullptr)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append(problems, (Problem){.kind = RETROARC_DAMAGE,
                               .entry = (char *)entry,
                               .offset = offset,
                               .message = message});
}

void problems_add_note(Problems *problems, const char *message)
{
    append(problems, (Problem){.kind = RETROARC_NOTE, .message = (char *)message});
}

void problems_add_release_note(Problems *problems, const char *message)
{
    append(problems,
           (Problem){.kind = RETROARC_NOTE, .message = (char *)message, .is_about_release = true});
}

void problems_add_failure(Problems *problems, const RetroarcError *error)
{
    const RetroarcError *earlier = problems != nullptr ? problems_failure(problems) : nullptr;
    if (problems == nullptr ||
        (earlier != nullptr && (error_is_passing(earlier) || !error_is_passing(error))))
        return;
    append(problems,
           (Problem){.kind = error_is_damage(error) ? RETROARC_DAMAGE : RETROARC_READ_FAILURE,
                     .entry = "(file)",
                     .message = (char *)error->message,
                     .failure = error_keep(error)});
}

void problems_add_cause(Problems *problems, const char *entry, const RetroarcError *error)
{
    if (error_is_damage(error))
        problems_add(problems, entry, 0, "%s", error->message);
    else if (error->code != EMEDIUMTYPE)
        problems_add_failure(problems, error);
}

void problems_add_all(Problems *problems, const Problems *more)
{
    for (size_t i = 0; i < more->len; i++)
        append(problems, *problems_at(more, i));
}

const RetroarcError *problems_failure(const Problems *problems)
{
    for (size_t i = problems->len; i-- > 0;)
        if (problems_at(problems, i)->failure != nullptr)
            return problems_at(problems, i)->failure;
    return nullptr;
}

const Problem *problems_find(const Problems *problems, RetroarcProblemKind kind)
{
    for (size_t i = 0; i < problems->len; i++)
        if (problems_at(problems, i)->kind == kind)
            return problems_at(problems, i);
    return nullptr;
}
