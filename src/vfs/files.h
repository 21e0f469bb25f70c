/* The kinds of file that a folder can hold. Each function takes `name`. */
#ifndef VFS_FILES_H
#define VFS_FILES_H

#include "formats/sheets/sprite.h"
#include "vfs/folder.h"
#include "vfs/node.h"

#include <jansson.h>

/* Bytes of the builder's source, as they are. */
RetroarcNode *builder_add_raw(FolderBuilder *builder, char *name, Span span);
RetroarcNode *builder_add_picture(FolderBuilder *builder, char *name, Picture picture);
RetroarcNode *builder_add_text(FolderBuilder *builder, char *name, TextRecipe recipe);
/* One that the recipe is known to make `size` bytes long. It need not be text. */
RetroarcNode *builder_add_sized(FolderBuilder *builder, char *name, TextRecipe recipe,
                                uint64_t size);
/* A file that is known to exist, but whose every use fails with this error. */
RetroarcNode *builder_add_failure(FolderBuilder *builder, char *name, const RetroarcError *error);

/* A whole other file than the builder's source, for those who have `access` to it. */
RetroarcNode *builder_add_source(FolderBuilder *builder, char *name, const Source *source,
                                 Access access);

/* The bytes of `source` as a file that is in no folder. */
RetroarcNode *file_new_apart(Retroarc *tree, const Source *source, Access access);
/* A file of a folder or zip, as it is. */
RetroarcNode *builder_add_member(FolderBuilder *builder, char *name, Member *member);
/* nullptr for a node that is not a picture. */
const Picture *file_picture(const RetroarcNode *node);

#define GALLERY_FILE "index.html"

typedef enum {
    LIST_TOP,  /* only what is directly in it; a folder's path ends with a slash */
    LIST_ALL,  /* all that is below it */
    LIST_FULL, /* and which entry each file is from, and which palette it got */
} ListingDepth;

/* Writes a JSON array of the files in `top`, for a Gallery. */
bool gallery_files_write(GString *out, RetroarcNode *top, ListingDepth depth, RetroarcError *error);
/* The names of the folders above `top`, for a Gallery. */
json_t *gallery_trail(const RetroarcNode *top);
/* What the page of an archive or a collection is called. Free it. */
char *gallery_title(const RetroarcNode *top);

/* Gives each Sprite a folder of frames, a sheet and atlases, making its stem unique. */
void sprite_folder_fill(FolderBuilder *builder, const GPtrArray *sprites);

/* Adds only the sheet and the atlases. */
void sprite_folder_add_sheet(FolderBuilder *builder, const Sprite *sprite);

/* The same for one sprite, whose stem is already unique with each of SPRITE_ENDINGS. */
void sprite_folder_add(FolderBuilder *builder, Sprite *sprite);

#define SPRITE_ENDINGS ((const char *const[]){"", ".png", ".json", ".pixi.json", nullptr})

#endif
