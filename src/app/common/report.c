#include "app/common/report.h"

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
    if (problem->kind == RETROARC_READ_FAILURE)
        return g_strdup(problem->message);
    if (problem->kind == RETROARC_NOTE)
        return g_strdup_printf("%s: %s", problem->archive, problem->message);
    return g_strdup_printf("%s: %s at offset %" PRIu64 ": %s", problem->archive,
                           *problem->entry != '\0' ? problem->entry : "(no name)", problem->offset,
                           problem->message);
}

static void summarize(const RetroarcProblem *problem, void *context)
{
    ProblemCounts *counts = context;
    counts->read_failures += problem->kind == RETROARC_READ_FAILURE;
    if (problem->kind != RETROARC_DAMAGE || ++counts->damage <= PROBLEMS_SHOWN) {
        g_autofree char *line = problem_line(problem);
        report("%s", line);
    }
}

ProblemCounts report_problem_summary(Retroarc *tree, RetroarcProblemScope scope)
{
    ProblemCounts counts = {0};
    retroarc_visit_problems(tree, scope, summarize, &counts);
    if (counts.damage > 0)
        report("%zu problem%s; what is intact is available. `retroarc check` lists them all",
               counts.damage, text_plural_ending(counts.damage));
    return counts;
}
