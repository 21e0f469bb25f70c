/* Says what a file is that we cannot open, and what can. */
#ifndef IO_FILE_KIND_H
#define IO_FILE_KIND_H

#include "io/source.h"

typedef struct {
    char *description;   /* libmagic's; free it */
    const char *command; /* that unpacks it; nullptr if it is not known to hold other files */
} FileKind;

FileKind file_kind_of(const Source *source);

#endif
