/* Answers the kernel's requests from the tree. */
#ifndef APP_MOUNT_REQUESTS_H
#define APP_MOUNT_REQUESTS_H

#include "app/mount/arguments.h"
#include "app/mount/readahead.h"

#include <stdatomic.h>

/* The session's user data. */
typedef struct {
    Retroarc *tree;
    Overrides overrides;
    Prefetcher *prefetcher;
    Readahead *readahead;
    atomic_uint kernel_features;
    atomic_uint last_failure; /* a hash of the message, so that a repeat is not logged */
} Filesystem;

extern const struct fuse_lowlevel_ops REQUEST_HANDLERS;

/* Call this before mounting, so that no signal can end the process and leave the mount behind. */
void serve_hold_signals(void);

/* Answers requests until the mount is removed or a signal asks for that. False after a failure. */
bool serve(struct fuse_session *session, Filesystem *filesystem, const char *mount_point);

#endif
