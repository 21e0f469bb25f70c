#ifndef IO_FOREIGN_H
#define IO_FOREIGN_H

#include "io/source.h"

/* Says what a file that we cannot read is, from its first bytes: "a zip archive". */
char *foreign_describe(const Source *source);

#endif
