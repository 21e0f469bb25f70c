/* Bytes to read at any offset: a file on disk, a member of a zip, or a view of another source. */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "base/blob.h"
#include "base/digest.h"

enum { SOURCE_HEAD_SIZE = 32 };

typedef struct {
    uint64_t offset;
    uint64_t size;
} Span;

typedef struct Source Source;

typedef struct {
    bool (*read)(Source *source, Span span, uint8_t *bytes, RetroarcError *error);
    /* The rest may be nullptr. */
    bool (*verify)(Source *source, RetroarcError *error);
    bool (*head)(Source *source, uint8_t *bytes, RetroarcError *error);
    void (*clear)(Source *source);
} SourceKind;

/* Each kind's own struct starts with this. Any thread may use a source. */
struct Source {
    const SourceKind *kind;
    char *path; /* for messages */
    char *name;
    uint64_t size;
    Source *outer;       /* the source that holds it, or nullptr */
    bool is_compressed;  /* reading any of it unpacks all of it */
    bool is_in_solid;    /* even its first bytes take unpacking it, and what comes before it */
    bool head_is_costly; /* and that is much */
};

/* Zeroed room for a kind's struct, with the common part filled in. */
void *source_new(const SourceKind *kind, size_t struct_size, const char *path, const char *name,
                 uint64_t size);
/* A part of `outer`, which must outlive it, as a source of its own. */
Source *source_slice(const Source *outer, Span span, const char *path, const char *name);
/* The bytes of `own`, for what is made from `other` too: it fails once either has changed. */
Source *source_relying_on(const Source *own, const Source *other);
/* Keeps a reference to `bytes`. */
Source *source_in_memory(Blob *bytes, const char *path, const char *name);
void source_free(Source *source);

/* Reads exactly `size` bytes. Call source_verify before handing on anything made from them. */
bool source_read(const Source *source, uint64_t offset, void *bytes, size_t size,
                 RetroarcError *error);
Blob *source_load(const Source *source, Span span, RetroarcError *error);
/* Reads the start of `span`, with zeros for whatever lies past its end or the file's. */
bool source_peek(const Source *source, Span span, uint8_t *bytes, size_t size,
                 RetroarcError *error);
/* The first bytes, to tell what the source is. No checksum has vouched for them. */
bool source_head(const Source *source, uint8_t bytes[SOURCE_HEAD_SIZE], RetroarcError *error);

bool source_digest(const Source *source, Digest *digest, RetroarcError *error);

/* Fails, for good, once all that was read no longer agrees with one version of the file. */
bool source_verify(const Source *source, RetroarcError *error);

/* Puts the file's name before a cause, unless that names a file already. Returns false. */
bool source_blame(const Source *source, RetroarcError *error);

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

#endif
