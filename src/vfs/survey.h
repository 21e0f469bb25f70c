/* Searches that go through all the archives and collections of a tree. */
#ifndef VFS_SURVEY_H
#define VFS_SURVEY_H

#include "vfs/archive.h"
#include "vfs/tree.h"

/* Returns true to end the search. */
typedef bool ArchiveTest(Archive *archive, void *context);

/* The first archive that passes, nearest the top first. Unreadable folders are passed by. */
Archive *survey_find(Retroarc *tree, ArchiveTest *test, void *context);

/* Sets the tree's chosen colours from a picture in one of its archives, or else from a file. */
bool palette_choose(Retroarc *tree, const RetroarcOptions *options, RetroarcError *error);

#endif
