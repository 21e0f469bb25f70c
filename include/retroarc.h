/*
 * An old game's archive, or a folder of them, as a read-only tree of files.
 *
 * Every function may be called from any thread, except that retroarc_close must be the last call.
 * Nodes and listings stay valid, and never change, until then. A function that takes a
 * RetroarcError returns false or nullptr after filling it in.
 */
#ifndef RETROARC_H
#define RETROARC_H

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#define RETROARC_VERSION "0.3.0"
#define RETROARC_ROOT_INODE 1
#define RETROARC_DEFAULT_CACHE_BYTES ((size_t)16 << 20)

typedef struct Retroarc Retroarc;
typedef struct RetroarcNode RetroarcNode;

typedef struct {
    int code;           /* an errno value */
    char message[1024]; /* names the file and the cause; may quote the archive, so escape it */
} RetroarcError;

/* Whom the owners and modes of the tree's files must keep out. */
typedef enum {
    RETROARC_FOR_CALLER,       /* nobody else sees the tree */
    RETROARC_FOR_FILE_READERS, /* those whom the file's own permissions keep out */
    RETROARC_FOR_PATH_READERS, /* also those whom a folder on the way to it keeps out */
} RetroarcAudience;

typedef struct {
    bool compress;        /* small PNGs, whose size is known only once they are encoded */
    size_t cache_bytes;   /* bound on the finished files that are kept */
    const char *palette;  /* a picture in the archive, or a .gpl or HSI Raw file; may be nullptr */
    const char *encoding; /* iconv's name for the text of a DTA or DAW; may be nullptr */
    const char *game;     /* the data file for saved games, or what holds it; may be nullptr */
    const char *mount_point; /* its real path, if the tree is to be mounted; else nullptr */
    RetroarcAudience audience;
    bool owner_is_overridden; /* by the caller, so links to private files have to be left out */
    bool always_search;       /* even a large folder is searched for one before it opens */
} RetroarcOptions;

/*
 * Reads the index of the archive at `path`, or finds the archives in that folder. With `options`
 * nullptr, the defaults apply.
 */
Retroarc *retroarc_open(const char *path, const RetroarcOptions *options, RetroarcError *error);
/* Once the tree is mounted: the mount's st_dev, so that no link can lead the tree into itself. */
void retroarc_set_mount_device(Retroarc *tree, dev_t device);
void retroarc_close(Retroarc *tree);

/* What retroarc_open takes, in words, with `separator` between the games. Free it. */
char *retroarc_formats(const char *separator);

/* Nodes. Inode numbers rise in listing order within a folder. */

/* nullptr if no node has that number yet. */
RetroarcNode *retroarc_node(Retroarc *tree, uint64_t inode);
uint64_t retroarc_inode(const RetroarcNode *node);
bool retroarc_is_folder(const RetroarcNode *node);
/* The root is its own parent. A file with two names has the folder of its first. */
RetroarcNode *retroarc_parent(const RetroarcNode *node);

/* Folders. */

typedef struct {
    const char *name;
    RetroarcNode *node;
} RetroarcEntry;

typedef struct {
    const RetroarcEntry *entries; /* in strcmp order, without "." and ".." */
    size_t count;
} RetroarcListing;

/* Builds the folder on first use. Decodes no picture. */
bool retroarc_list(RetroarcNode *node, RetroarcListing *listing, RetroarcError *error);
/* nullptr if the name is not there. */
const RetroarcEntry *retroarc_find(RetroarcListing listing, const char *name);

/* Attributes. */

typedef enum {
    RETROARC_STAT_FREE,  /* the answer is known */
    RETROARC_STAT_CHEAP, /* it takes writing one short text */
    RETROARC_STAT_SLOW,  /* it takes compressing a picture, building a folder or a long text */
} RetroarcStatCost;

RetroarcStatCost retroarc_stat_cost(const RetroarcNode *node);
/* st_size is exactly what retroarc_read gives. */
bool retroarc_stat(RetroarcNode *node, struct stat *attributes, RetroarcError *error);
/* Makes a stat of each node free, on every core. A failure is left for that stat to report. */
void retroarc_learn_sizes(RetroarcNode *const *nodes, size_t count);

/* Contents. */

typedef struct {
    const uint8_t *bytes;
    size_t size;
    struct Blob *owner;
} RetroarcSlice;

/* Gives fewer than `length` bytes only at the end of the file. Release the slice after use. */
bool retroarc_read(RetroarcNode *file, uint64_t offset, size_t length, RetroarcSlice *slice,
                   RetroarcError *error);
void retroarc_release(RetroarcSlice *slice);
/* If not, a read makes the whole file, and the cache holds it for the reads that follow. */
bool retroarc_is_made_in_pieces(const RetroarcNode *file);

typedef bool RetroarcSink(const uint8_t *bytes, size_t size, void *context, RetroarcError *error);

/* Hands the whole file to `sink`, piece by piece. It does not stay in the cache. */
bool retroarc_stream(RetroarcNode *file, RetroarcSink *sink, void *context, RetroarcError *error);

/* Problems. */

typedef enum {
    RETROARC_DAMAGE,       /* the file's bytes are wrong */
    RETROARC_READ_FAILURE, /* they could not be read, so nothing is known of them */
    RETROARC_NOTE,         /* advice on a file that is not damaged */
} RetroarcProblemKind;

typedef struct {
    RetroarcProblemKind kind;
    const char *archive; /* the file's path */
    const char *entry;   /* only damage has an entry and an offset */
    uint64_t offset;
    const char *message;   /* a read failure's names the file itself */
    bool is_about_release; /* a note that is true of every copy, and asks for nothing */
} RetroarcProblem;

typedef enum {
    RETROARC_PROBLEMS_SEEN,      /* those met so far; reads nothing more */
    RETROARC_PROBLEMS_OF_OPENED, /* reads every record of the archives that have been used */
    RETROARC_PROBLEMS_ALL,       /* reads every record of every archive */
} RetroarcProblemScope;

typedef void RetroarcProblemVisitor(const RetroarcProblem *problem, void *context);

void retroarc_visit_problems(Retroarc *tree, RetroarcProblemScope scope,
                             RetroarcProblemVisitor *visit, void *context);

/* Putting edits back. */

typedef enum {
    RETROARC_PACKED,  /* an edit that is in the result */
    RETROARC_SKIPPED, /* what the game has no place for, such as an editor's own file */
    RETROARC_ADVICE,  /* on the result as a whole */
    RETROARC_REFUSED, /* an edit that cannot be packed */
} RetroarcPackOutcome;

typedef struct {
    const char *edits; /* a folder laid out like the tree */
    bool nearest;      /* a colour outside the palette becomes the nearest in it */
    void (*say)(RetroarcPackOutcome outcome, const char *path, const char *message, void *context);
    /*
     * Called, once all edits are accepted, for each folder and file of the result, a folder before
     * what is in it. The first path is "", which for a tree of one archive is a file.
     */
    bool (*put)(const char *path, RetroarcNode *node, void *context, RetroarcError *error);
    void *context;
} RetroarcPackOptions;

/* Makes the tree's source anew, with the edits. Fails if any edit is refused. */
bool retroarc_pack(Retroarc *tree, const RetroarcPackOptions *options, RetroarcError *error);

/* A hidden file in a folder of edits, which tells what was written there, and from what. */
#define RETROARC_RECORD_FILE ".retroarc.json"
typedef struct RetroarcRecord RetroarcRecord;

/* Starts from the record that the folder has, if any. */
RetroarcRecord *retroarc_record_open(const char *folder, RetroarcError *error);
/* Notes that the tree's `file` was written as `path`. */
void retroarc_record_add(RetroarcRecord *record, const char *path, RetroarcNode *file,
                         const char *sha256);
/* Frees the record, and gives its text. Release that. */
RetroarcSlice retroarc_record_close(RetroarcRecord *record);

typedef struct {
    /* With `is_lost`, it is a difference that no edit can express. */
    void (*say)(const char *difference, bool is_lost, void *context);
    /* If not nullptr, it is given the edits that pack the old tree into the new, as in a pack's
     * `put`.
     */
    bool (*put)(const char *path, RetroarcNode *node, void *context, RetroarcError *error);
    void *context;
} RetroarcDiffOptions;

/* Tells how two trees differ in meaning. */
bool retroarc_diff(Retroarc *old, Retroarc *new, const RetroarcDiffOptions *options,
                   RetroarcError *error);

/* Counters. */

typedef struct {
    uint64_t archive_bytes;
    uint64_t nodes;
    uint64_t pictures_decoded;
    uint64_t files_compared; /* by a pack or a diff */
    uint64_t cached_bytes;
} RetroarcUsage;

RetroarcUsage retroarc_usage(Retroarc *tree);

#endif
