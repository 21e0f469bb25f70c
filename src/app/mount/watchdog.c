#include "app/mount/watchdog.h"

#include <fcntl.h>
#include <glib.h>
#include <linux/mount.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/wait.h>
#include <unistd.h>

/*
 * A shell rather than a fork of ourselves, so that `pkill -9 mount.retroarc` spares it. It ignores
 * the signals that end a whole session, since a SIGKILL for the daemon often follows those.
 */
#define SCRIPT "trap '' TERM INT HUP QUIT; trap 'echo 1; exit' USR1; echo >&2; read -r _"

/* Containers often leave fusectl unmounted, but root can have a private mount of it. */
static int open_private_controls(void)
{
    int context = (int)syscall(SYS_fsopen, "fusectl", FSOPEN_CLOEXEC);
    if (context < 0)
        return -1;
    syscall(SYS_fsconfig, context, FSCONFIG_CMD_CREATE, nullptr, nullptr, 0);
    int controls = (int)syscall(SYS_fsmount, context, FSMOUNT_CLOEXEC, 0);
    close(context);
    return controls;
}

static int open_abort_switch(dev_t device)
{
    g_autofree char *name = g_strdup_printf("%u/abort", minor(device));
    int controls = open_private_controls();
    if (controls < 0)
        controls = open("/sys/fs/fuse/connections", O_PATH | O_CLOEXEC);
    if (controls < 0)
        return -1;
    int abort_switch = openat(controls, name, O_WRONLY | O_CLOEXEC);
    close(controls);
    return abort_switch;
}

static void prepare_child([[maybe_unused]] void *context)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    setsid();
    /* The pipe would not tell: the stuck thread keeps it open too. */
    prctl(PR_SET_PDEATHSIG, SIGUSR1);
}

Watchdog watchdog_start(dev_t device)
{
    Watchdog watchdog = {};
    int abort_switch = open_abort_switch(device);
    if (abort_switch < 0)
        return watchdog;
    int ready = -1;
    g_spawn_async_with_pipes_and_fds(
        "/", (const char *[]){"/bin/sh", "-c", SCRIPT, "fuse-watchdog", nullptr},
        (const char *[]){nullptr}, G_SPAWN_DO_NOT_REAP_CHILD, prepare_child, nullptr, -1,
        abort_switch, -1, nullptr, nullptr, 0, &watchdog.process, &watchdog.lifeline, nullptr,
        &ready, nullptr);
    close(abort_switch);
    if (watchdog.process == 0)
        return watchdog;
    const bool is_ready = TEMP_FAILURE_RETRY(read(ready, &(char){}, 1)) == 1;
    close(ready);
    if (is_ready)
        return watchdog;
    watchdog_stop(watchdog);
    return (Watchdog){};
}

bool watchdog_is_alive(Watchdog *watchdog)
{
    if (watchdog->process != 0 && waitpid(watchdog->process, nullptr, WNOHANG) != 0) {
        close(watchdog->lifeline);
        *watchdog = (Watchdog){};
    }
    return watchdog->process != 0;
}

void watchdog_stop(Watchdog watchdog)
{
    if (watchdog.process == 0)
        return;
    close(watchdog.lifeline);
    waitpid(watchdog.process, nullptr, 0);
}
