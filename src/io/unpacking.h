/* Gets at a package's members in any order, with few passes, and unpacks each once. */
#ifndef IO_UNPACKING_H
#define IO_UNPACKING_H

#include "io/package_state.h"

/* An error gives only the cause, unless reading the package failed. */
bool unpacking_read(Package *package, size_t index, Span span, uint8_t *bytes,
                    RetroarcError *error);
bool unpacking_head(Package *package, size_t index, uint8_t *bytes, RetroarcError *error);

/* Takes `size` bytes from what the package may unpack. */
bool unpacking_allow(Package *package, uint64_t size, RetroarcError *error);
void unpacking_fail_item(Item *item, const RetroarcError *cause);

/* Before the package is freed. */
void unpacking_end(Package *package);

#endif
