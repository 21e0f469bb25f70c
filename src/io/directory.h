#ifndef IO_DIRECTORY_H
#define IO_DIRECTORY_H

#include "base/error.h"

/* The names in the open folder `folder`, in strcmp order. `path` is for messages. */
GPtrArray *directory_names(int folder, const char *path, RetroarcError *error);

#endif
