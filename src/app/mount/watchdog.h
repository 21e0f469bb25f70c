/*
 * A thread that is pushing pages can be waiting, unkillably, on a page that a read has locked. If
 * the daemon is killed just then, nobody answers that read, the thread keeps /dev/fuse open, and
 * every reader hangs. The watchdog is a process that then aborts the connection, freeing them all.
 */
#ifndef APP_MOUNT_WATCHDOG_H
#define APP_MOUNT_WATCHDOG_H

#include <sys/types.h>

typedef struct {
    pid_t process; /* 0 where the kernel's abort switch is out of our reach */
    int lifeline;
} Watchdog;

/*
 * Call these from the main thread: it is the one whose death the watchdog hears of. `device` is the
 * mount's. When this returns, the watchdog is on guard.
 */
Watchdog watchdog_start(dev_t device);
bool watchdog_is_alive(Watchdog *watchdog);
void watchdog_stop(Watchdog watchdog);

#endif
