/*
 * libfuse's own signal handlers stop the request threads first. A prefetch thread could then wait
 * for ever on a page that an unanswered read has locked, so this stops them in the other order.
 */
#include "app/mount/requests.h"

#include "app/common/report.h"
#include "app/mount/watchdog.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <sys/sysmacros.h>

#define WAKE_SIGNAL SIGUSR2

typedef struct {
    struct fuse_session *session;
    pthread_t main_thread;
    atomic_bool ended;
    int status;
} Loop;

static sigset_t held_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGQUIT);
    sigaddset(&signals, SIGUSR1);
    sigaddset(&signals, SIGCHLD);
    return signals;
}

static void do_nothing([[maybe_unused]] int signal)
{
}

void serve_hold_signals(void)
{
    sigset_t signals = held_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    sigaction(WAKE_SIGNAL, &(struct sigaction){.sa_handler = do_nothing}, nullptr);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, nullptr);
}

static void *run_loop(void *argument)
{
    Loop *loop = argument;
    sigset_t wake;
    sigemptyset(&wake);
    sigaddset(&wake, WAKE_SIGNAL);
    pthread_sigmask(SIG_UNBLOCK, &wake, nullptr);
    struct fuse_loop_config config = {.max_idle_threads = 16};
    loop->status = fuse_session_loop_mt(loop->session, &config);
    atomic_store(&loop->ended, true);
    pthread_kill(loop->main_thread, SIGHUP);
    return nullptr;
}

static void report_counters(const Filesystem *filesystem)
{
    RetroarcUsage usage = retroarc_usage(filesystem->tree);
    report("decoded %" PRIu64 " pictures, pushed %" PRIu64 " files, cached %" PRIu64 " bytes",
           usage.pictures_decoded, prefetcher_files_pushed(filesystem->prefetcher),
           usage.cached_bytes);
}

static void await_end(const Filesystem *filesystem, Watchdog *watchdog)
{
    sigset_t signals = held_signals();
    for (int signal = SIGCHLD; signal == SIGUSR1 || signal == SIGCHLD; sigwait(&signals, &signal)) {
        if (signal == SIGUSR1)
            report_counters(filesystem);
        else
            prefetcher_allow_pushing(filesystem->prefetcher, watchdog_is_alive(watchdog));
    }
}

/* Found without a request to the mount, which nobody answers yet. 0 if it cannot be found. */
static dev_t device_of(const char *mount_point)
{
    struct statx status;
    if (statx(AT_FDCWD, mount_point, AT_STATX_DONT_SYNC, 0, &status) != 0)
        return 0;
    return makedev(status.stx_dev_major, status.stx_dev_minor);
}

/* The loop sleeps until a signal wakes it, and can miss one that comes just before it sleeps. */
static void end_loop(Loop *loop, pthread_t thread)
{
    fuse_session_exit(loop->session);
    for (; !atomic_load(&loop->ended); g_usleep(1000))
        pthread_kill(thread, WAKE_SIGNAL);
    pthread_join(thread, nullptr);
}

bool serve(struct fuse_session *session, Filesystem *filesystem, const char *mount_point)
{
    const dev_t device = device_of(mount_point);
    retroarc_set_mount_device(filesystem->tree, device);
    filesystem->prefetcher = prefetcher_new(session);
    filesystem->readahead = readahead_new(filesystem->prefetcher);
    Loop loop = {.session = session, .main_thread = pthread_self()};
    pthread_t thread;
    int refusal = pthread_create(&thread, nullptr, run_loop, &loop);
    if (refusal == 0) {
        Watchdog watchdog = watchdog_start(device);
        await_end(filesystem, &watchdog);
        prefetcher_stop(filesystem->prefetcher);
        watchdog_stop(watchdog);
        end_loop(&loop, thread);
    }
    readahead_free(filesystem->readahead);
    prefetcher_free(filesystem->prefetcher);
    int failure = refusal != 0 ? refusal : -loop.status;
    if (failure > 0)
        report("cannot answer requests: %s", strerror(failure));
    return failure <= 0;
}
