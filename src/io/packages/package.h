/* A zip, a disc image or the like, as a flat list of sources that are unpacked on first use. */
#ifndef IO_PACKAGES_PACKAGE_H
#define IO_PACKAGES_PACKAGE_H

#include "base/problems.h"
#include "io/packages/signature.h"
#include "io/store.h"

typedef struct Package Package;

typedef struct {
    char *path; /* UTF-8, with `/` between its parts; not yet safe */
    uint64_t size;
    struct timespec modified;
    size_t item; /* for package_source; the same for two names of one file */
} PackageEntry;

/*
 * Finds the package in `source`, and lists it. Damage after the first member goes to `problems`.
 * Unless `is_expected`, only a file's name or first bytes lead to a search further in. The error's
 * code is EMEDIUMTYPE if there is none.
 */
Package *package_open(Source *source, bool is_expected, Store *store, Problems *problems,
                      RetroarcError *error);
/* The same for a package whose place is known. */
Package *package_open_at(Source *source, Signature signature, Store *store, Problems *problems,
                         RetroarcError *error);
void package_free(Package *package);

/* Whether it seems to be a package that must be unpacked to be listed. This unpacks nothing. */
bool package_is_sealed(const Source *source);

typedef bool NameTest(const char *file_name, const void *context);
/* Whether a member's name passes the test, or a member seems to be a package itself. */
bool package_may_hold(Package *package, NameTest *test, const void *context);

/* Of PackageEntry. */
const GArray *package_entries(const Package *package);

/* A new source for the entry, which messages call `path`. Free it before the package. */
Source *package_source(Package *package, const PackageEntry *entry, const char *path,
                       const char *name);

/* For a compressed member: whether its name, and its first bytes if those are at hand, are a
 * package's. */
bool package_member_is_package(const Source *member);

#endif
