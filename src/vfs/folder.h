/* Folders, and the builder with which a recipe fills one on first use. */
#ifndef VFS_FOLDER_H
#define VFS_FOLDER_H

#include "vfs/node.h"

/* What a result has taken from other files than its own: see game_folder.h. */
typedef struct {
    Access access;                /* who may read them all */
    const RetroarcError *failure; /* if not nullptr, a read error may have hidden what was wanted */
} Loans;

/* The file that the palette option names counts for everything. */
Loans loans_new(const Retroarc *tree);

/* Whether all who see the tree may know of them. */
bool loans_are_public(const Loans *loans, const Retroarc *tree);

struct FolderBuilder {
    Loans loans;   /* the folder is closed to all who may not read them */
    void *subject; /* these two are the recipe's */
    uint32_t item;
    RetroarcError *error;
    RetroarcNode *node;
    const Origin *origin; /* for the nodes that are added; the folder's own to begin with */
    GArray *entries;
    GStringChunk *names;
    const RetroarcError *passing_failure;
};

bool folder_is_built(const RetroarcNode *folder);
/* For a folder, this is final only once it is built. */
Access node_access(const RetroarcNode *node);

/* If the failure is a passing one, the folder is not kept. */
void builder_note_failure(FolderBuilder *builder, const RetroarcError *failure);

/* Each takes `name`, which must be clean and unique. */
RetroarcNode *builder_add(FolderBuilder *builder, char *name, RetroarcNode *node);
RetroarcNode *builder_add_folder(FolderBuilder *builder, char *name, FolderRecipe recipe);
/* A second name for a file of another folder, whose `links` already counts it. */
void builder_add_link(FolderBuilder *builder, char *name, RetroarcNode *file);

/* Adds a folder called `name` unless it would be empty, in which case it returns nullptr. */
RetroarcNode *builder_add_folder_if(FolderBuilder *builder, bool has_files, const char *name,
                                    FolderRecipe recipe);

#endif
