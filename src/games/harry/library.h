/* One file's assets, and those of the banks beside it that they borrow tiles or colours from. */
#ifndef GAMES_HARRY_LIBRARY_H
#define GAMES_HARRY_LIBRARY_H

#include "games/harry/assets.h"
#include "vfs/archive.h"

typedef struct {
    const Archive *archive;
    Assets *own;
    GPtrArray *neighbours;        /* Assets */
    Access access;                /* to them all */
    const RetroarcError *failure; /* if not NULL, a read error may hide one */
    GTree *by_name;               /* Asset, by its name in capitals; the file's own wins */
    GPtrArray *levels;            /* Asset, in the order of their names */
} Library;

Library *library_open(Archive *archive, RetroarcError *error);
void library_free(void *pointer);

/* The kinds of asset that the file's own take their tiles or colours from. */
unsigned library_borrowed_kinds(const Library *library);
/* In any letter case. NULL if there is none of that kind. */
Asset *library_find(const Library *library, AssetKind kind, const char *name);
/* The tiles of a level, or NULL. */
Asset *library_find_tiles(const Library *library, const Asset *level);

#endif
