/* The assets that one file can draw on, its own and its neighbours', and what is made of them. */
#ifndef GAMES_HARRY_LIBRARY_H
#define GAMES_HARRY_LIBRARY_H

#include "games/harry/assets.h"
#include "vfs/game_folder.h"

typedef struct {
    const Archive *archive;
    Loans *loans;
} Library;

static inline Assets *library_own(Library library)
{
    return library.archive->state;
}

/* In any letter case. NULL if there is none of that kind. */
Asset *library_find(Library library, AssetKind kind, const char *name);
/* Each Asset of these kinds, in the order of their names. */
GPtrArray *library_list(Library library, unsigned kinds);
/* The tiles of a level, or NULL. */
Asset *library_find_tiles(Library library, const Asset *level);

/* Gives the sprite of a loaded asset its colours. */
void colors_assign(Library library, const Asset *asset);

/* Whether all sprites will be grey for want of a palette. */
bool colors_are_missing(Library library);

/* The sprite's own colours must be set; they are for the frames that no level tells of. */
void creature_colors_assign(Library library, Sprite *sprite);

/* Gives each of the file's own assets its stem. */
void folders_name_assets(const Assets *own);

void folders_add(Archive *archive, FolderBuilder *builder);

#endif
