/* A folder on disk as a container, and a file as a source. */
#ifndef IO_DISK_DISK_H
#define IO_DISK_DISK_H

#include "io/container.h"
#include "io/disk/handle.h"
#include "io/source.h"

/*
 * Opens a folder that the user named, and gives its status. All that follows goes by its
 * descriptor, so a mount may cover the path, or the path may move.
 */
Container *disk_folder_open(Disk *disk, const char *path, struct stat *status,
                            RetroarcError *error);
Handle *disk_folder_handle(Container *folder);
/* For the folder of a file that the user named. Its names are only searched, and never shown. */
void disk_folder_serve_as_neighbours(Container *folder, const Guard *of_file);

/* The file that `route` has reached under `name` in `folder`. It is opened when it is read. */
Source *disk_file_new(Handle *folder, const char *name, const Route *route, const char *path);
Handle *disk_file_handle(Source *file);

/* The path of the disc image that a cue sheet in `folder` stands for. Free it. */
char *cue_sheet_follow(const Source *sheet, Container *folder, RetroarcError *error);

/* Opens a file that the user named, and gives its status. */
Source *disk_file_open(Disk *disk, const char *path, struct stat *status, RetroarcError *error);

#endif
