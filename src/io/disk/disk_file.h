/* A file on disk, as a source. */
#ifndef IO_DISK_DISK_FILE_H
#define IO_DISK_DISK_FILE_H

#include "io/disk/handle.h"
#include "io/source.h"

/* The file that `route` has reached under `name` in `folder`. It is opened when it is read. */
Source *disk_file_new(Handle *folder, const char *name, const Route *route, const char *path);
Handle *disk_file_handle(Source *file);

/* Opens a file that the user named, and gives its status. */
Source *disk_file_open(Disk *disk, const char *path, struct stat *status, RetroarcError *error);

#endif
