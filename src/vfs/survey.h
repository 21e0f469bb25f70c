/* Searches that go through all the archives and collections of a tree. */
#ifndef VFS_SURVEY_H
#define VFS_SURVEY_H

#include "vfs/archive.h"
#include "vfs/tree.h"

/* Returns true to end the visit. */
typedef bool FolderVisitor(RetroarcNode *folder, void *context);

/*
 * Visits archives and collections, nearest the top first, and goes into each collection that is
 * built after its visit. Returns the one at which it ended, or nullptr.
 */
RetroarcNode *survey_visit(Retroarc *tree, FolderVisitor *visit, void *context);

/*
 * Fails, saying what is there instead, unless the tree has a game. If it may give up, a shelf that
 * is too large to search passes too.
 */
bool survey_finds_game(Retroarc *tree, const char *path, bool may_give_up, RetroarcError *error);
/* Fails, saying what the file is. `cause` may be empty. */
bool survey_refuse_file(const Retroarc *tree, const Source *source, const char *cause,
                        RetroarcError *error);

/* Returns true to end the search. */
typedef bool ArchiveTest(Archive *archive, void *context);

/* The first archive that passes, nearest the top first. Unreadable folders are passed by. */
Archive *survey_find(Retroarc *tree, ArchiveTest *test, void *context);

/* Who may read an archive of the tree, having got only to the tree's top. */
Access survey_access(const Archive *archive);

/* Sets the tree's chosen colours from a picture in one of its archives, or else from a file. */
bool palette_choose(Retroarc *tree, const RetroarcOptions *options, RetroarcError *error);

#endif
