/* What can be wrong with the two paths of the command line, said in words. */
#ifndef APP_MOUNT_MOUNT_POINT_H
#define APP_MOUNT_MOUNT_POINT_H

#include "app/mount/arguments.h"

/* Gives both real paths, to free, if the one can be mounted on the other. */
bool mount_point_resolve(const Arguments *arguments, char **source, char **mount_point,
                         RetroarcError *error);

/* Reports what may be why libfuse could not mount on this real path. */
void mount_point_explain_refusal(const char *mount_point);

#endif
