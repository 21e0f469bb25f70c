#include "front/report.h"

#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <syslog.h>

enum { PROBLEMS_SHOWN = 5 };

static bool to_syslog;

G_GNUC_PRINTF(1, 0) static char *format_printable(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    GString *line = g_string_new(NULL);
    text_append_printable(line, text);
    return g_string_free(line, FALSE);
}

void report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = format_printable(format, arguments);
    va_end(arguments);
    if (to_syslog)
        syslog(LOG_WARNING, "%s", line);
    else
        fprintf(stderr, "%s: %s\n", program_invocation_short_name, line);
}

void report_to_syslog(void)
{
    openlog("retroarc", LOG_PID, LOG_DAEMON);
    to_syslog = true;
}

void print_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = format_printable(format, arguments);
    va_end(arguments);
    fprintf(stream, "%s\n", line);
}

char *problem_line(const RetroarcProblem *problem)
{
    if (problem->entry == NULL)
        return g_strdup_printf("%s: %s", problem->archive, problem->message);
    return g_strdup_printf("%s: %s at offset %" PRIu64 ": %s", problem->archive,
                           *problem->entry != '\0' ? problem->entry : "(no name)", problem->offset,
                           problem->message);
}

static void summarize(const RetroarcProblem *problem, void *context)
{
    size_t *count = context;
    if (problem->entry == NULL || ++*count <= PROBLEMS_SHOWN) {
        g_autofree char *line = problem_line(problem);
        report("%s", line);
    }
}

size_t report_problem_summary(Retroarc *tree, RetroarcProblemScope scope)
{
    size_t count = 0;
    retroarc_visit_problems(tree, scope, summarize, &count);
    if (count > 0)
        report("%zu problem%s; what is intact is available. `retroarc check` lists all faults",
               count, count == 1 ? "" : "s");
    return count;
}
