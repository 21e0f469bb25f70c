/* Folders, and the builder with which a layout fills one on first use. */
#ifndef VFS_FOLDER_H
#define VFS_FOLDER_H

#include "vfs/node.h"

typedef struct {
    RetroarcNode *node;
    const Origin *origin; /* for the nodes that are added; the folder's own to begin with */
    GArray *entries;
} FolderBuilder;

typedef struct {
    bool (*fill)(FolderBuilder *builder, void *subject, uint32_t item, RetroarcError *error);
    void *subject;
    uint32_t item;
} FolderRecipe;

RetroarcNode *folder_new_root(const Origin *origin, FolderRecipe recipe);
bool folder_is_built(const RetroarcNode *folder);
/* Of a folder that is built. */
uint32_t folder_links(const RetroarcNode *folder);
void node_free(void *pointer);

/* Each takes `name`, which must be clean and unique. */
RetroarcNode *builder_add_folder(FolderBuilder *builder, char *name, FolderRecipe recipe);
RetroarcNode *builder_add_picture(FolderBuilder *builder, char *name, Picture picture);
void builder_add_raw(FolderBuilder *builder, char *name, Span span, bool is_sound);
void builder_add_text(FolderBuilder *builder, char *name, TextRecipe recipe);
/* A file that is known to exist, but whose every use fails with this message. */
RetroarcNode *builder_add_failure(FolderBuilder *builder, char *name, const char *message);
/* A second name for a file of another folder, whose `links` already counts it. */
void builder_add_link(FolderBuilder *builder, char *name, RetroarcNode *file);

/* Adds a folder called `name` unless it would be empty, in which case it returns NULL. */
RetroarcNode *builder_add_folder_if(FolderBuilder *builder, bool has_files, const char *name,
                                    FolderRecipe recipe);

#endif
