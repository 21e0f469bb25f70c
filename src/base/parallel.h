/* A loop that runs on every core. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

enum { PARALLEL_MAX_THREADS = 64 };

/* The cores that this process may run on, at most PARALLEL_MAX_THREADS. */
size_t parallel_cores(void);

/* Calls `work` for each index below `count`, on every core, and returns when all are done. */
void parallel_for(size_t count, void (*work)(size_t index, void *context), void *context);

#endif
