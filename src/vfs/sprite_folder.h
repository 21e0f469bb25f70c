/* The files that a sprite becomes, whichever game it is from. */
#ifndef VFS_SPRITE_FOLDER_H
#define VFS_SPRITE_FOLDER_H

#include "formats/sheets/sprite.h"
#include "vfs/files.h"

/* Gives each Sprite a folder of frames, a sheet and atlases, making its stem unique. */
void sprite_folder_fill(FolderBuilder *builder, const GPtrArray *sprites);

/* Adds only the sheet and the atlases. */
void sprite_folder_add_sheet(FolderBuilder *builder, const Sprite *sprite);

/* The same for one sprite, whose stem is already unique with each of SPRITE_ENDINGS. */
void sprite_folder_add(FolderBuilder *builder, Sprite *sprite);

#define SPRITE_ENDINGS ((const char *const[]){"", ".png", ".json", ".pixi.json", NULL})

#endif
