/* The daemon's life once it is mounted: its threads and its signals. */
#ifndef APP_MOUNT_SERVE_H
#define APP_MOUNT_SERVE_H

#include "app/mount/requests.h"

/* Call this before mounting, so that no signal can end the process and leave the mount behind. */
void serve_hold_signals(void);

/* Answers requests until the mount is removed or a signal asks for that. False after a failure. */
bool serve(struct fuse_session *session, Filesystem *filesystem, const char *mount_point);

#endif
