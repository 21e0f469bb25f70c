/* Whether a file that cannot be packed was merely saved again, or made by another release. */
#ifndef VFS_LIKENESS_H
#define VFS_LIKENESS_H

#include "base/blob.h"

/*
 * Compares them as the kind of file that `path` names. With `lists_have_grown`, a list in JSON may
 * be shorter in `copy`.
 */
bool files_mean_the_same(const char *path, const Blob *copy, const Blob *original,
                         bool lists_have_grown);

#endif
