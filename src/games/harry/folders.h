/* The folders of a Halloween Harry file's tree. */
#ifndef GAMES_HARRY_FOLDERS_H
#define GAMES_HARRY_FOLDERS_H

#include "games/harry/library.h"

/* Gives each of the file's own assets its stem. */
void folders_name_assets(const Assets *own);

void folders_add(Archive *archive, FolderBuilder *builder);

#endif
