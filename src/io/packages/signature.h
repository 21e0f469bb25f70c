/* Tells what kind of package a file is, from its name and its first bytes. */
#ifndef IO_PACKAGES_SIGNATURE_H
#define IO_PACKAGES_SIGNATURE_H

#include "io/source.h"

typedef enum {
    PACKAGE_NONE,
    PACKAGE_ZIP,
    PACKAGE_ZIP_AT_END, /* after other bytes; it is found from its directory */
    PACKAGE_7Z,
    PACKAGE_RAR,
    PACKAGE_SOLID_RAR,
    PACKAGE_LHA,
    PACKAGE_CAB,
    PACKAGE_TAR,
    PACKAGE_COMPRESSED_TAR,
    PACKAGE_DISC,
} PackageType;

typedef struct {
    PackageType type;
    uint64_t offset;    /* at which the package starts; for a disc, its sector 0 */
    size_t sector_size; /* of a disc */
} Signature;

typedef enum {
    NAMED_OTHERWISE,
    NAMED_PROGRAM,
    NAMED_IMAGE, /* a disc's, or that of anything else */
    NAMED_PACKAGE,
} NameHint;

NameHint signature_hint(const char *file_name);

/* The package that starts with these bytes, if any. */
PackageType signature_at_start(const uint8_t *bytes, size_t size);
/* The same, or one that comes after a program, a lead-in or anything else. */
Signature signature_find(const uint8_t *bytes, size_t size);

/* The letters and version that follow the first byte of each of a disc's descriptors. */
#define DISC_MARK "CD001\1"
enum { DISC_DATA_SIZE = 2048, DISC_FIRST_DESCRIPTOR = 16 /* a sector */ };

/* Whether these are the first bytes of a raw sector. */
bool signature_is_sync(const uint8_t *bytes);

#endif
