#include "app/cli/progress.h"

#include "app/common/report.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS = 1000000000, TICKS_PER_SECOND = 10 };

static struct {
    const char *doing; /* nullptr unless the thread runs */
    pthread_t thread;
    Retroarc *_Atomic tree;
    atomic_size_t total;
    atomic_size_t done;
    pthread_mutex_t lock; /* over the next */
    bool is_stopping;
    pthread_cond_t stopped;
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopped = PTHREAD_COND_INITIALIZER};

static bool is_in_background(void)
{
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

static void show(int seconds)
{
    if (is_in_background())
        return;
    const size_t total = progress.total;
    const size_t done = progress.done;
    const uint64_t compared =
        progress.tree != nullptr ? retroarc_usage(progress.tree).files_compared : 0;
    if (total > 0)
        report_status("%s: %zu of %zu files (%zu%%)", progress.doing, done, total,
                      done * 100 / total);
    else if (compared > 0)
        report_status("%s: %zu files in %d s", progress.doing, (size_t)compared, seconds);
    else
        report_status("%s: reading for %d s", progress.doing, seconds);
}

static void *tick([[maybe_unused]] void *nothing)
{
    struct timespec start;
    clock_gettime(CLOCK_MONOTONIC, &start);
    pthread_mutex_lock(&progress.lock);
    for (int64_t ticks = TICKS_PER_SECOND; !progress.is_stopping; ticks++) {
        const int64_t nanoseconds = start.tv_nsec + ticks * (NANOSECONDS / TICKS_PER_SECOND);
        const struct timespec next = {start.tv_sec + nanoseconds / NANOSECONDS,
                                      nanoseconds % NANOSECONDS};
        if (pthread_cond_clockwait(&progress.stopped, &progress.lock, CLOCK_MONOTONIC, &next) != 0)
            show((int)(ticks / TICKS_PER_SECOND));
    }
    pthread_mutex_unlock(&progress.lock);
    return nullptr;
}

void progress_start(const char *doing)
{
    progress.doing = doing;
    if (doing == nullptr || !isatty(STDERR_FILENO) || g_strcmp0(g_getenv("TERM"), "dumb") == 0 ||
        pthread_create(&progress.thread, nullptr, tick, nullptr) != 0)
        progress.doing = nullptr;
}

void progress_stop(void)
{
    if (progress.doing == nullptr)
        return;
    pthread_mutex_lock(&progress.lock);
    progress.is_stopping = true;
    pthread_cond_signal(&progress.stopped);
    pthread_mutex_unlock(&progress.lock);
    pthread_join(progress.thread, nullptr);
    progress.doing = nullptr;
    report_clear_status();
}

void progress_watch(Retroarc *tree)
{
    progress.tree = tree;
}

void progress_set_total(size_t files)
{
    progress.total = files;
}

void progress_step(void)
{
    progress.done++;
}
