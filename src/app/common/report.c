#include "app/common/report.h"

#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <syslog.h>

enum { PROBLEMS_SHOWN = 5 };

#define CLEAR_LINE "\r\033[K"

static bool to_syslog;
static pthread_mutex_t terminal_lock = PTHREAD_MUTEX_INITIALIZER;
static bool has_status;

static void print_over_status(FILE *stream, const char *text, bool is_status)
{
    pthread_mutex_lock(&terminal_lock);
    if (has_status)
        fputs(CLEAR_LINE, stderr);
    fputs(text, stream);
    has_status = is_status;
    pthread_mutex_unlock(&terminal_lock);
}

G_GNUC_PRINTF(1, 0) static char *format_printable(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    GString *line = g_string_new(nullptr);
    text_append_printable(line, text);
    return g_string_free(line, FALSE);
}

void report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = format_printable(format, arguments);
    va_end(arguments);
    g_autofree char *whole = g_strconcat(program_invocation_short_name, ": ", line, "\n", nullptr);
    if (to_syslog)
        syslog(LOG_WARNING, "%s", line);
    else
        print_over_status(stderr, whole, false);
}

void report_status(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = format_printable(format, arguments);
    va_end(arguments);
    print_over_status(stderr, line, true);
}

void report_clear_status(void)
{
    print_over_status(stderr, "", false);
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
    g_autofree char *whole = g_strconcat(line, "\n", nullptr);
    print_over_status(stream, whole, false);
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

typedef struct {
    ProblemCounts counts;
    bool wants_release_note;
} Summary;

static void summarize(const RetroarcProblem *problem, void *context)
{
    Summary *summary = context;
    ProblemCounts *counts = &summary->counts;
    if (problem->is_about_release && !summary->wants_release_note)
        return;
    summary->wants_release_note &= !problem->is_about_release;
    counts->read_failures += problem->kind == RETROARC_READ_FAILURE;
    if (problem->kind != RETROARC_DAMAGE || ++counts->damage <= PROBLEMS_SHOWN) {
        g_autofree char *line = problem_line(problem);
        report("%s", line);
    }
}

ProblemCounts report_problem_summary(Retroarc *tree, RetroarcProblemScope scope, bool release_note)
{
    Summary summary = {.wants_release_note = release_note};
    retroarc_visit_problems(tree, scope, summarize, &summary);
    const ProblemCounts counts = summary.counts;
    if (counts.damage > 0)
        report("%zu problem%s; what is intact is available. `retroarc check` lists them all",
               counts.damage, text_plural_ending(counts.damage));
    return counts;
}
