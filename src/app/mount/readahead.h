/* Decides, from the requests that reach us, which files a reader will want next. */
#ifndef APP_MOUNT_READAHEAD_H
#define APP_MOUNT_READAHEAD_H

#include "app/mount/prefetch.h"

typedef struct Readahead Readahead;

Readahead *readahead_new(Prefetcher *prefetcher);
void readahead_free(Readahead *readahead);

/* For each read. Await the ticket before replying. */
Ticket readahead_on_read(Readahead *readahead, RetroarcNode *file, uint64_t offset);

/* For a lookup of a file. It can only start work that a stat of the next files would do. */
void readahead_on_lookup(Readahead *readahead, Place place);

#endif
