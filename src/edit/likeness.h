/* Whether a file that cannot be packed was merely saved again. */
#ifndef EDIT_LIKENESS_H
#define EDIT_LIKENESS_H

#include "base/blob.h"

/* Compares them as the kind of file that `path` names. */
bool files_mean_the_same(const char *path, const Blob *copy, const Blob *original);

#endif
