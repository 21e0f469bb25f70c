/* One pass of libarchive over a source: its members in order, with no going back. */
#ifndef IO_PACKAGES_PASS_H
#define IO_PACKAGES_PASS_H

#include "io/source.h"

typedef enum { PACKAGE_NONE, PACKAGE_ZIP, PACKAGE_7Z, PACKAGE_PROGRAM, PACKAGE_ISO } PackageType;

typedef struct Pass Pass;

/* The strings last until the next header. */
typedef struct {
    const char *path;
    const char *same_as; /* for a hard link, the path of the member that has its bytes; or NULL */
    bool is_file;
    bool is_encrypted;
    bool has_size;
    uint64_t size;
    struct timespec modified;
} MemberHeader;

/*
 * An error gives only the cause, unless reading the source failed. EBADMSG is for damage.
 *
 * libarchive gives up on a zip at a damaged header, even if the zip's directory lists more members.
 * At each offset in `bad_headers` (uint64_t) it is shown a blank header instead, which is no
 * file's.
 */
Pass *pass_open(const Source *source, PackageType type, const GArray *bad_headers,
                RetroarcError *error);
void pass_close(Pass *pass);

/* The error's code is ENOENT after the last member. */
bool pass_next(Pass *pass, MemberHeader *header, RetroarcError *error);

/* Fills `bytes` from the member, unless that ends first; its checksum is compared when it does. */
bool pass_read(Pass *pass, uint8_t *bytes, size_t size, size_t *count, RetroarcError *error);

typedef enum { COMPLAINT_DAMAGE, COMPLAINT_CHECKSUM, COMPLAINT_UNSUPPORTED } Complaint;
/* libarchive tells these apart only in its English messages. Nothing else may depend on those. */
Complaint pass_classify(const char *message);
/* Where a disc image's member starts, just after its header; or where a bad header does. */
uint64_t pass_offset(const Pass *pass);
bool pass_is_zip(const Pass *pass);
/* Whether getting to a member takes unpacking those before it. */
bool pass_is_solid(const Pass *pass);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pass, pass_close)

#endif
