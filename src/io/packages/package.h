/* A zip, a 7z file or a disc image, as a flat list of sources that are unpacked on first use. */
#ifndef IO_PACKAGES_PACKAGE_H
#define IO_PACKAGES_PACKAGE_H

#include "base/problems.h"
#include "io/packages/pass.h"
#include "io/packages/store.h"
#include "io/source.h"

typedef struct Package Package;

typedef struct {
    char *path; /* UTF-8, but otherwise as the package has it */
    uint64_t size;
    struct timespec modified;
    size_t item; /* for package_source; the same for two names of one file */
} PackageEntry;

/*
 * Lists the package in `source`. `outer` is the package that holds that, or NULL. Damage after the
 * first member goes to `problems`.
 */
Package *package_open(Source *source, PackageType type, Package *outer, Store *store,
                      Problems *problems, RetroarcError *error);
void package_free(Package *package);

/* Of PackageEntry. */
const GArray *package_entries(const Package *package);

/* A new source for the entry, which messages call `path`. Free it before the package. */
Source *package_source(Package *package, const PackageEntry *entry, const char *path,
                       const char *name);

/* The package that `source` is a member of, or NULL. */
Package *package_of(const Source *source);

/* The part of `program` from its first zip member on, or NULL if it has none. */
Source *self_extractor_find_zip(const Source *program);

enum { CD_DATA_SIZE = 2048, CD_FIRST_DESCRIPTOR = 16 /* the sector that names the filesystem */ };

bool cd_image_identify(const uint8_t head[SOURCE_HEAD_SIZE]);

/* The ISO image inside `raw`, which must outlive it. `problems` gets damage before its files. */
Source *cd_image_open(Source *raw, Problems *problems);

#endif
