/* Threads that make files before they are asked for and put them in the kernel's page cache. */
#ifndef APP_MOUNT_PREFETCH_H
#define APP_MOUNT_PREFETCH_H

#include "retroarc.h"

#include <fuse_lowlevel.h>

typedef struct Prefetcher Prefetcher;

/* Names a job. 0 is a job that is done. */
typedef uint64_t Ticket;

typedef struct {
    RetroarcNode *folder; /* nullptr if the kernel does not hold the inode */
    size_t position;
} Place;

Prefetcher *prefetcher_new(struct fuse_session *session);
/* Pages are pushed only while this allows it. Otherwise files are made ahead, and kept by us. */
void prefetcher_allow_pushing(Prefetcher *prefetcher, bool allowed);
/* Waits for the threads. Requests must still be answered meanwhile: a push can wait on a read. */
void prefetcher_stop(Prefetcher *prefetcher);
void prefetcher_free(Prefetcher *prefetcher);

/* Records where the kernel last met an inode; only inodes that it holds can be pushed into. */
void prefetcher_set_place(Prefetcher *prefetcher, uint64_t inode, Place place);

/* Notes that the kernel is reading the file itself, and returns its place. */
Place prefetcher_note_read(Prefetcher *prefetcher, uint64_t inode);

/* Some of a folder's entries, or some of a large file's pieces. */
typedef struct {
    RetroarcNode *node;
    size_t first;
    size_t count;
    bool push; /* if false, the entries' sizes are learnt and no more */
} Batch;

Ticket prefetcher_queue(Prefetcher *prefetcher, Batch batch);

/* Waits for a job, but only briefly, so that no request can hang on a push. */
void prefetcher_await(Prefetcher *prefetcher, Ticket ticket);

uint64_t prefetcher_files_pushed(Prefetcher *prefetcher);

/* A larger file is pushed only if it is made in pieces, and while it is itself being read. */
enum { PREFETCH_LARGEST_FILE = 4 << 20, PREFETCH_PIECE = 256 << 10 };

#endif
