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

static void append(Problems *problems, RetroarcProblemKind kind, const char *entry, uint64_t offset,
                   const char *message)
{
    /* A message can quote a path, which is any bytes, and is bound for JSON. */
    Problem problem = {kind, g_strdup(entry), offset, g_utf8_make_valid(message, -1)};
    g_array_append_val(problems, problem);
}

void problems_add(Problems *problems, const char *entry, uint64_t offset, const char *format, ...)
{
    if (problems == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append(problems, RETROARC_DAMAGE, entry, offset, message);
}

void problems_add_note(Problems *problems, const char *message)
{
    append(problems, RETROARC_NOTE, NULL, 0, message);
}

void problems_add_failure(Problems *problems, const RetroarcError *error)
{
    if (problems != NULL && problems_find(problems, RETROARC_READ_FAILURE) == NULL)
        append(problems, RETROARC_READ_FAILURE, NULL, 0, error->message);
}

void problems_add_all(Problems *problems, const Problems *more)
{
    for (size_t i = 0; i < more->len; i++) {
        const Problem *problem = problems_at(more, i);
        append(problems, problem->kind, problem->entry, problem->offset, problem->message);
    }
}

const Problem *problems_find(const Problems *problems, RetroarcProblemKind kind)
{
    for (size_t i = 0; i < problems->len; i++)
        if (problems_at(problems, i)->kind == kind)
            return problems_at(problems, i);
    return NULL;
}
