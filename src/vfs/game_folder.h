/*
 * A folder's files as one game. Each archive in it is opened once, for the tree and for the
 * archives beside it that take its tiles, colours or sounds. Whatever is looked up is noted in
 * `loans`.
 */
#ifndef VFS_GAME_FOLDER_H
#define VFS_GAME_FOLDER_H

#include "vfs/archive.h"

typedef struct {
    Archive *archive; /* nullptr if there is no such entry */
    size_t index;
} FoundEntry;

/* `outer` is the folder above it in the tree, or nullptr. */
GameFolder *game_folder_new(Retroarc *tree, Container *container, GameFolder *outer);
/* An archive that the user named takes the place of the folder's file of that name. */
void game_folder_add_named(GameFolder *folder, Archive *archive);
/* The member with the name at `index`. The error's code is EMEDIUMTYPE if it is no game's file. */
Archive *game_folder_archive(GameFolder *folder, size_t index, RetroarcError *error);

/* All names are in any letter case. An error's code is ENOENT, unless a read failed. */

/* A file or folder beside `own`, or in a borrowed `subfolder` if that is not nullptr. */
Member *borrow_file(Loans *loans, const Archive *own, const Member *subfolder, const char *name,
                    RetroarcError *error);
/* An archive of the same game beside `own`, with its index read. */
Archive *borrow_archive(Loans *loans, const Archive *own, const char *name, RetroarcError *error);
/* An entry of `own`, or else of the first archive of the same game that has it. */
FoundEntry borrow_entry(Loans *loans, const Archive *own, const char *name);
typedef bool EntryTest(FoundEntry entry, void *wish);
/* Of FoundEntry: for each name in order, what borrow_entry would give if only the wanted were
 * there. */
GArray *borrow_entries(Loans *loans, const Archive *own, EntryTest *is_wanted, void *wish);

/*
 * Of Lender: the archives of `format`, with their indexes read, that the game option names; or else
 * those beside `own`, and then in each folder above it.
 */
GArray *borrow_data_files(Loans *loans, const Archive *own, const Format *format);

#endif
