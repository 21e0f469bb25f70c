/* Filling in a RetroarcError, and telling what kind it is. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "retroarc.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

void error_format(RetroarcError *error, int code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A copy that lasts as long as the program, for a failure that many files will repeat. */
const RetroarcError *error_keep(const RetroarcError *error);

/* Whether the machine is short of something for now. Nothing may remember such a failure. */
static inline bool error_is_passing(const RetroarcError *error)
{
    return error->code == ENOSPC || error->code == ENOMEM || error->code == EMFILE ||
           error->code == ENFILE;
}

/* Whether the machine failed, rather than the file being missing, forbidden or wrong. */
static inline bool error_is_read_failure(const RetroarcError *error)
{
    return error->code == EIO || error_is_passing(error);
}

/* Whether the file's bytes are to blame: they are wrong, or ask for more than a limit allows. */
static inline bool error_is_damage(const RetroarcError *error)
{
    return error->code == EBADMSG || error->code == EFBIG;
}

/* Is false, so that a failing function can end with `return FAIL(...)`. */
#define FAIL(error, code, ...) (error_format(error, code, __VA_ARGS__), false)

/* Fails with an error that was met earlier. */
#define FAIL_WITH(error, earlier) (*(error) = *(earlier), false)

/* Fails with errno, as "subject: reason". */
#define FAIL_ERRNO(error, subject) FAIL(error, errno, "%s: %s", subject, strerror(errno))

#endif
