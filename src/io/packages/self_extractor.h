/*
 * A self-extracting zip is a program with a zip after it. libarchive finds that by the directory at
 * the very end, which an unfinished download lacks.
 */
#ifndef IO_PACKAGES_SELF_EXTRACTOR_H
#define IO_PACKAGES_SELF_EXTRACTOR_H

#include "io/source.h"

/* The part of `program` from its first zip member on, or NULL if it has none. */
Source *self_extractor_find_zip(const Source *program);

#endif
