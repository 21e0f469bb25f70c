#ifndef IO_FOREIGN_H
#define IO_FOREIGN_H

#include <stddef.h>
#include <stdint.h>

/* Says what a file that we cannot read is, from its first bytes: "a zip archive". */
char *foreign_describe(const uint8_t *head, size_t size);

#endif
