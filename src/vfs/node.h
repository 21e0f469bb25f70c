/* A file or folder of the tree: a recipe until it is first used. */
#ifndef VFS_NODE_H
#define VFS_NODE_H

#include "formats/picture.h"
#include "io/container.h"

#include <pthread.h>

constexpr uint64_t SIZE_UNKNOWN = UINT64_MAX;

/* What the nodes that come from one file or folder share. */
typedef struct {
    Retroarc *tree;
    const char *path;     /* for messages */
    const Source *source; /* what they are made from; nullptr for a folder's own nodes */
    Access access;
    Member *member; /* if not nullptr, its access counts instead */
} Origin;

static inline Access origin_access(const Origin *origin)
{
    return origin->member != nullptr ? member_access(origin->member) : origin->access;
}

/* The making of one text. */
typedef struct {
    GString *out;
    const void *subject;
    uint32_t item;
    RetroarcError *error;
    bool only_size; /* is wanted, so a costly part may be written as anything of its length */
} TextJob;

typedef struct {
    bool (*write)(TextJob *job);
    const void *subject;
    uint32_t item;
    bool is_long;         /* too much work to do for a listing */
    bool has_costly_part; /* so that finding its size is done apart from making it */
} TextRecipe;

/* How to make one kind of file: as a whole with `make`, or any piece of it with `read`. */
typedef struct {
    Blob *(*make)(const RetroarcNode *file, RetroarcError *error);
    Blob *(*read)(const RetroarcNode *file, Span span, RetroarcError *error);
    /* If not nullptr, finds the size for less work than `make`. */
    bool (*measure)(const RetroarcNode *file, uint64_t *size, RetroarcError *error);
    bool is_quick_to_size;         /* so a listing may do that */
    bool is_dropped_after_reading; /* the kernel has it then; only what is slow to make stays */
} Recipe;

typedef struct FolderBuilder FolderBuilder;

typedef struct {
    bool (*fill)(FolderBuilder *builder);
    void *subject;
    uint32_t item;
} FolderRecipe;

typedef struct {
    FolderRecipe recipe;
    pthread_mutex_t lock; /* held while it is being built */
    atomic_bool built;
    GArray *entries;     /* RetroarcEntry */
    GStringChunk *names; /* theirs, which would take twice the memory one by one */
    uint32_t subfolders;
    bool
        is_sealed; /* listing it may unpack or open much, so `stat` does not count its subfolders */
    const Access *guard; /* if not nullptr, it takes the place of the origin's access */
} Folder;

/* What a file stands for in its game, so that an edit of it can be put back. */
typedef struct {
    enum {
        MEANS_VIEW,       /* it is only made from the game's data */
        MEANS_ENTRY_VIEW, /* the same, from entry `id` */
        MEANS_ENTRY,      /* the bytes of the archive's entry `id` */
        MEANS_IMAGE,      /* picture `id` */
        MEANS_FRAME,      /* of sprite `id`; `part` is the frame's number */
        MEANS_TILE,       /* tile `id` */
        MEANS_MAP,        /* map `id` */
        MEANS_SOUND,      /* sound or music `id` */
        MEANS_TABLE,      /* table `id`, as a JSON array of records that each have an "id" */
        MEANS_SHEET,      /* all the frames of sprite `id`, which its picture shows */
        MEANS_TILESET,    /* a sheet in whose free cells there can be new frames */
    } kind;
    uint32_t id;
    uint32_t part;
} Meaning;

struct RetroarcNode {
    const Recipe *recipe; /* nullptr for a folder */
    uint32_t links;       /* of a file */
    uint32_t inode;       /* LIMIT_NODES fits */
    _Atomic uint64_t size;
    const Origin *origin;
    RetroarcNode *parent;
    Meaning meaning;
    union { /* what the recipe works on */
        Folder *folder;
        uint64_t offset;
        Picture picture;
        TextRecipe text;
    };
};

RetroarcNode *node_new_file(const Origin *origin, const Recipe *recipe, uint64_t size);
RetroarcNode *node_new_folder(const Origin *origin, FolderRecipe recipe);
void node_free(void *node);

#endif
