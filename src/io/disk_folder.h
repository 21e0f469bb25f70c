/* A folder on disk, as a container. */
#ifndef IO_DISK_FOLDER_H
#define IO_DISK_FOLDER_H

#include "io/container.h"
#include "io/handle.h"

/*
 * Opens a folder that the user named, and gives its status. All that follows goes by its
 * descriptor, so a mount may cover the path, or the path may move.
 */
Container *disk_folder_open(Disk *disk, const char *path, struct stat *status,
                            RetroarcError *error);

#endif
