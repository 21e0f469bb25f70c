/* Goes through all the archives and collections of a tree. */
#ifndef VFS_SURVEY_H
#define VFS_SURVEY_H

#include "vfs/archive.h"

/* Returns true to end the search. */
typedef bool ArchiveTest(Archive *archive, void *context);

/*
 * The first archive that passes, nearest the top first. Folders that cannot be read are passed by.
 */
Archive *survey_find(Retroarc *tree, ArchiveTest *test, void *context);

#endif
