/* A folder on disk, as a container. */
#ifndef IO_DISK_DISK_FOLDER_H
#define IO_DISK_DISK_FOLDER_H

#include "io/container.h"
#include "io/disk/handle.h"

/*
 * Opens a folder that the user named, and gives its status. All that follows goes by its
 * descriptor, so a mount may cover the path, or the path may move.
 */
Container *disk_folder_open(Disk *disk, const char *path, struct stat *status,
                            RetroarcError *error);
Handle *disk_folder_handle(Container *folder);
/* For the folder of a file that the user named. Its names are only searched, and never shown. */
void disk_folder_serve_as_neighbours(Container *folder, const Guard *of_file);

#endif
