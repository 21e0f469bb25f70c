#ifndef IO_UNSUPPORTED_H
#define IO_UNSUPPORTED_H

#include "io/source.h"

/* Says what a file that we cannot read is, from its first bytes: "a zip archive". */
char *unsupported_describe(const Source *source);

#endif
