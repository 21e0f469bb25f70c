/* The assets that one file can draw on: its own and its neighbours'. */
#ifndef GAMES_HARRY_LIBRARY_H
#define GAMES_HARRY_LIBRARY_H

#include "games/harry/model/assets.h"
#include "vfs/game_folder.h"

typedef struct {
    const Archive *archive;
    Loans *loans;
} Library;

static inline Assets *library_own(Library library)
{
    return library.archive->state;
}

/* In any letter case. nullptr if there is none of that kind. */
Asset *library_find(Library library, AssetKind kind, const char *name);
/* Each Asset of these kinds, in the order of their names. */
GPtrArray *library_list(Library library, unsigned kinds);
/* The tiles of a level, or nullptr. */
Asset *library_find_tiles(Library library, const Asset *level);

/* The game's HSB, or nullptr. */
Asset *library_find_creatures(Library library);

#endif
