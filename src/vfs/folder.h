/* Folders, and the builder with which a recipe fills one on first use. */
#ifndef VFS_FOLDER_H
#define VFS_FOLDER_H

#include "vfs/node.h"

struct FolderBuilder {
    void *subject; /* these two are the recipe's */
    uint32_t item;
    RetroarcError *error;
    RetroarcNode *node;
    const Origin *origin; /* for the nodes that are added; the folder's own to begin with */
    GArray *entries;
    GStringChunk *names;
};

bool folder_is_built(const RetroarcNode *folder);

/* Each takes `name`, which must be clean and unique. */
RetroarcNode *builder_add(FolderBuilder *builder, char *name, RetroarcNode *node);
RetroarcNode *builder_add_folder(FolderBuilder *builder, char *name, FolderRecipe recipe);
/* A second name for a file of another folder, whose `links` already counts it. */
void builder_add_link(FolderBuilder *builder, char *name, RetroarcNode *file);

/* Adds a folder called `name` unless it would be empty, in which case it returns NULL. */
RetroarcNode *builder_add_folder_if(FolderBuilder *builder, bool has_files, const char *name,
                                    FolderRecipe recipe);

#endif
