#ifndef VFS_SPRITE_FOLDER_H
#define VFS_SPRITE_FOLDER_H

#include "vfs/files.h"

/* Gives each Sprite a folder of frames, a sheet and an atlas, making its stem unique. */
void sprite_folder_fill(FolderBuilder *builder, const GPtrArray *sprites);

#endif
