/* Messages for people. All text is escaped here, since much of it comes from archives. */
#ifndef APP_COMMON_REPORT_H
#define APP_COMMON_REPORT_H

#include "retroarc.h"

#include <glib.h>
#include <stdio.h>

/* One line on standard error, after the program's name. */
void report(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* From now on report writes to the system log. Call it before any thread starts. */
void report_to_syslog(void);

void print_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A line on the terminal that the next one, or any message, takes the place of. */
void report_status(const char *format, ...) G_GNUC_PRINTF(1, 2);
void report_clear_status(void);

/* "FILE: ENTRY at offset N: message". Free it. */
char *problem_line(const RetroarcProblem *problem);

typedef struct {
    size_t damage;
    size_t read_failures;
} ProblemCounts;

/*
 * Reports the notes, the failures to read and the first few places that are damaged. Only where the
 * user meets a game as a whole is its `release_note` worth telling.
 */
ProblemCounts report_problem_summary(Retroarc *tree, RetroarcProblemScope scope, bool release_note);

#endif
