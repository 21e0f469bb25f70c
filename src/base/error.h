#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "retroarc.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

void error_format(RetroarcError *error, int code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Is false, so that a failing function can end with `return FAIL(...)`. */
#define FAIL(error, code, ...) (error_format(error, code, __VA_ARGS__), false)

/* Fails with errno, as "subject: reason". */
#define FAIL_ERRNO(error, subject) FAIL(error, errno, "%s: %s", subject, strerror(errno))

#endif
