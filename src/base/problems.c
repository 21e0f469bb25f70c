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

void problems_add(Problems *problems, const char *entry, uint64_t offset, const char *format, ...)
{
    if (problems == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* A message can quote a path, which is any bytes, and is bound for JSON. */
    Problem problem = {g_strdup(entry), offset, g_utf8_make_valid(message, -1)};
    g_array_append_val(problems, problem);
}
