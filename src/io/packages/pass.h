/* One pass of libarchive over a source: its members in order, with no going back. */
#ifndef IO_PACKAGES_PASS_H
#define IO_PACKAGES_PASS_H

#include "io/packages/signature.h"

typedef struct Pass Pass;

/* The strings last until the next header. */
typedef struct {
    const char *path;
    const char
        *same_as; /* for a hard link, the path of the member that has its bytes; or nullptr */
    bool is_file;
    const char *obstacle; /* why its bytes cannot be had, or nullptr */
    const char *warning;  /* of libarchive, or nullptr */
    bool has_size;
    uint64_t size;
    struct timespec modified;
} MemberHeader;

/*
 * An error gives only the cause, unless reading the source failed. EBADMSG is for damage.
 *
 * libarchive gives up on a zip at a damaged header, even if the zip's directory lists more members.
 * At each offset in `bad_headers` (uint64_t) it is shown a blank header instead, which is no
 * file's. `bad_headers` may be nullptr. With PACKAGE_NONE, all that a compressed file holds is one
 * member.
 */
Pass *pass_open(const Source *source, PackageType type, const GArray *bad_headers,
                RetroarcError *error);
void pass_close(Pass *pass);

/* The error's code is ENOENT after the last member. */
bool pass_next(Pass *pass, MemberHeader *header, RetroarcError *error);

/* Fills `bytes` from the member, unless that ends first; its checksum is compared when it does. */
bool pass_read(Pass *pass, uint8_t *bytes, size_t size, size_t *count, RetroarcError *error);

typedef enum {
    COMPLAINT_DAMAGE,
    COMPLAINT_CUT,
    COMPLAINT_CHECKSUM,
    COMPLAINT_NAME,
    COMPLAINT_UNSUPPORTED,
    COMPLAINT_UNKNOWN_FORMAT,
} Complaint;
/* libarchive tells these apart only in its English messages. Nothing else may depend on those. */
Complaint pass_classify(const char *message);
/* Where the bad header starts that the pass has failed at. */
uint64_t pass_offset(const Pass *pass);
bool pass_is_zip(const Pass *pass);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pass, pass_close)

#endif
