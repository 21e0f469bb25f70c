/* Gets at a package's members in any order, with few passes, and unpacks each once. */
#ifndef IO_PACKAGES_MEMBER_LOADING_H
#define IO_PACKAGES_MEMBER_LOADING_H

#include "io/packages/package_state.h"

/* An error gives only the cause, unless reading the package failed. */
bool loading_read(Package *package, size_t index, Span span, uint8_t *bytes, RetroarcError *error);
bool loading_head(Package *package, size_t index, uint8_t *bytes, RetroarcError *error);

/* Takes `size` bytes from what the package may unpack. */
bool loading_allow(Package *package, uint64_t size, RetroarcError *error);
void loading_fail_item(Item *item, const RetroarcError *cause);

/* Before the package is freed. */
void loading_end(Package *package);

#endif
