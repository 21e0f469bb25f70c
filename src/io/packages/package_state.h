/* What the files that list a package and get at its members share. */
#ifndef IO_PACKAGES_PACKAGE_STATE_H
#define IO_PACKAGES_PACKAGE_STATE_H

#include "io/packages/package.h"
#include "io/packages/pass.h"

#include <pthread.h>

typedef enum {
    ITEM_COMPRESSED,
    ITEM_IN_PLACE, /* a disc image holds it as it is */
    ITEM_FAILED,
} ItemState;

/* One for each header of the package. */
typedef struct {
    _Atomic ItemState state;
    uint64_t size;
    uint64_t offset; /* if it is in place */
    Room room;       /* if it is unpacked */
    int failure_code;
    char *failure;
    bool is_charged; /* to the allowance */
    bool has_head;
    bool may_be_package; /* by its name; once it has a head, by its first bytes too */
    uint8_t head[SOURCE_HEAD_SIZE];
} Item;

/* What one file on disk may still ask for, with all the packages inside it. */
typedef struct {
    _Atomic int64_t bytes;
    _Atomic int64_t packages; /* that are open at once */
} Allowance;

struct Package {
    Source *source; /* the part of the file that is the package */
    PackageType type;
    Store *store;
    Allowance *allowance;
    unsigned depth;      /* 1 for one that is in no other */
    bool is_solid;       /* getting to a member takes unpacking those before it */
    bool holds_packages; /* by its members' names */
    uint64_t total_size;
    GArray *bad_headers; /* for pass_open */
    GArray *entries;
    GArray *items;

    pthread_mutex_t lock; /* over the rest, and over an item until it is unpacked or has failed */
    Pass *pass;           /* nullptr between passes */
    size_t next_item;     /* of that pass */
    bool pass_has_failed; /* at a member, after which libarchive may or may not go on */
    unsigned passes;
    unsigned breaks; /* times that a solid package's data has been found broken */
    bool has_heads;
};

static inline Item *package_item(const Package *package, size_t index)
{
    return &g_array_index(package->items, Item, index);
}

/* Errors give only the cause, unless reading the package failed. */

/* Fills in the entries and items. Damage after the first member goes to `problems`. */
bool package_list(Package *package, Problems *problems, RetroarcError *error);

/* Fails if a compressed file's first `most` bytes unpack wrongly. A cut is not wrong. */
bool stream_check(const Source *source, uint64_t most, RetroarcError *error);

/* These get at the members in any order, with few passes. */
bool loading_read(Package *package, size_t index, Span span, uint8_t *bytes, RetroarcError *error);
bool loading_head(Package *package, size_t index, uint8_t *bytes, RetroarcError *error);
/* Whether a member's name and first bytes are those of a package. */
bool loading_finds_package(Package *package, size_t index);

/* Takes `size` bytes from what the package may unpack. */
bool loading_allow(Package *package, uint64_t size, RetroarcError *error);
void loading_fail_item(Item *item, const RetroarcError *cause);
/* Before the package is freed. */
void loading_end(Package *package);

#endif
