/* The archive on disk. It is read with pread and never mapped, so truncation cannot crash us. */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "base/blob.h"
#include "io/route.h"

typedef struct {
    uint64_t offset;
    uint64_t size;
} Span;

typedef struct {
    char *path; /* for messages */
    int folder; /* not ours to close */
    char *name;
    int descriptor; /* -1 while suspended */
    uint64_t size;
    struct stat status; /* when it was opened */
    atomic_bool changed;
} Source;

/* Opens `name` relative to the descriptor `folder`; `path` is what messages call it. */
Source *source_open(int folder, const char *name, const char *path, RetroarcError *error);
/* The same, for the file at which a route to `name` has ended. */
Source *source_open_at(const Route *route, int folder, const char *name, const char *path,
                       RetroarcError *error);
void source_close(Source *source);

/* Gives up the descriptor until source_resume, which fails unless it finds the same file. */
void source_suspend(Source *source);
bool source_resume(Source *source, RetroarcError *error);

/* Reads exactly `size` bytes. Call source_verify before handing on anything made from them. */
bool source_read(const Source *source, uint64_t offset, void *bytes, size_t size,
                 RetroarcError *error);
Blob *source_load(const Source *source, Span span, RetroarcError *error);
/* Reads the start of `span`, with zeros for whatever lies past its end or the file's. */
bool source_peek(const Source *source, Span span, uint8_t *bytes, size_t size,
                 RetroarcError *error);

/* Fails, for good, once the file may no longer hold the bytes that it had when it was opened. */
bool source_verify(Source *source, RetroarcError *error);

/* The part of `span` that is inside the file. */
Span source_clip(const Source *source, Span span);

static inline Span source_whole(const Source *source)
{
    return (Span){0, source->size};
}

static inline uint64_t span_end(Span span)
{
    return span.offset + span.size;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_close)

#endif
