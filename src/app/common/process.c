#include "app/common/options.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

/* GLib would abort when it runs out of memory. Both programs have status 2 for that. */
static void exit_on_glib_error([[maybe_unused]] const char *domain,
                               [[maybe_unused]] GLogLevelFlags level, const char *message,
                               [[maybe_unused]] void *context)
{
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, message);
    _exit(2);
}

void process_prepare(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      exit_on_glib_error, nullptr);

    /* An archive opened as descriptor 0, 1 or 2 would be lost when the daemon detaches. */
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        if (fcntl(standard, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);

    /* Reuse a picture's buffers: mapping new pages for each costs more than drawing it. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
}
