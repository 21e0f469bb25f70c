/* What package.c, which lists a package, shares with unpacking.c, which gets at its members. */
#ifndef IO_PACKAGES_PACKAGE_STATE_H
#define IO_PACKAGES_PACKAGE_STATE_H

#include "io/packages/pass.h"
#include "io/packages/store.h"

#include <pthread.h>

typedef enum {
    ITEM_COMPRESSED,
    ITEM_STORED,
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
    bool has_head;
    uint8_t head[SOURCE_HEAD_SIZE];
} Item;

/* What one file on disk may still ask for, with all the packages inside it. */
typedef struct {
    _Atomic int64_t bytes;
    atomic_int packages;
} Allowance;

typedef struct Package {
    Source *source;
    PackageType type;
    Store *store;
    Allowance *allowance;
    unsigned depth; /* 1 for one that is in no other */
    bool is_solid;
    uint64_t total_size;
    GArray *bad_headers; /* for pass_open */
    GArray *entries;
    GArray *items;

    pthread_mutex_t lock; /* over the rest, and over an item until it is unpacked or has failed */
    Pass *pass;           /* NULL between passes */
    size_t next_item;     /* of that pass */
    bool pass_has_failed; /* at a member, after which libarchive may or may not go on */
    unsigned passes;
    unsigned breaks; /* times that a solid package's data has been found broken */
    bool has_heads;
} Package;

static inline Item *package_item(const Package *package, size_t index)
{
    return &g_array_index(package->items, Item, index);
}

#endif
