/* What is mounted where, as the kernel lists it. */
#ifndef APP_COMMON_MOUNT_TABLE_H
#define APP_COMMON_MOUNT_TABLE_H

#include <glib.h>

#define MOUNT_SUBTYPE "retroarc"
#define MOUNT_TYPE "fuse." MOUNT_SUBTYPE

/* The folders on which the archive with this real path is mounted. */
GPtrArray *mount_points_of(const char *source);
bool is_mounted_on(const char *source, const char *mount_point);

/* The type of the topmost mount on this real path, or nullptr if there is none. Free it. */
char *mount_type_on(const char *mount_point);

/* True if a FUSE daemon died and left its mount on `path`. */
bool mount_is_stale(const char *path);

#endif
