/* A file or folder: a recipe until it is first used. */
#ifndef VFS_NODE_H
#define VFS_NODE_H

#include "export/picture.h"
#include "io/access.h"

#define SIZE_UNKNOWN UINT64_MAX

/* What all the nodes of one archive share. */
typedef struct {
    Retroarc *tree;
    Source *source; /* NULL for a game folder's own nodes */
    Access access;
} Origin;

/* Takes who may read from `access`, and keeps the time. */
static inline void origin_guard(Origin *origin, Access access)
{
    access.modified = origin->access.modified;
    origin->access = access;
}

typedef enum { NODE_FOLDER, NODE_RAW, NODE_PICTURE, NODE_TEXT } NodeType;

typedef struct {
    uint64_t offset;
    bool is_sound;
} RawRecipe;

typedef struct {
    bool (*write)(GString *out, const void *subject, uint32_t item, RetroarcError *error);
    const void *subject;
    uint32_t item;
    bool is_long; /* too much work to do for a listing */
} TextRecipe;

struct RetroarcNode {
    NodeType type;
    uint32_t links; /* of a file */
    uint64_t inode;
    _Atomic uint64_t size;
    const Origin *origin;
    RetroarcNode *parent;
    struct CacheSlot *slot; /* the cache's, under its lock */
    union {
        struct Folder *folder;
        RawRecipe raw;
        Picture picture;
        TextRecipe text;
    };
};

#endif
