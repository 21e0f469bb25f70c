#include "io/source.h"

#include <inttypes.h>

void *source_new(const SourceKind *kind, size_t struct_size, const char *path, const char *name,
                 uint64_t size)
{
    Source *source = g_malloc0(struct_size);
    *source = (Source){kind, g_strdup(path), g_strdup(name), .size = size};
    return source;
}

void source_free(Source *source)
{
    if (source == nullptr)
        return;
    if (source->kind->clear != nullptr)
        source->kind->clear(source);
    g_free(source->path);
    g_free(source->name);
    g_free(source);
}

/* A source is constant to its readers, whatever it keeps track of on their behalf. */
static Source *inside(const Source *source)
{
    return (Source *)source;
}

typedef struct {
    Source source;
    uint64_t start;
    const Source *relied_on; /* may be nullptr */
} Slice;

static bool read_slice(Source *source, Span span, uint8_t *bytes, RetroarcError *error)
{
    return source_read(source->outer, ((Slice *)source)->start + span.offset, bytes, span.size,
                       error);
}

static bool verify_slice(Source *source, RetroarcError *error)
{
    const Source *relied_on = ((Slice *)source)->relied_on;
    return relied_on == nullptr || source_verify(relied_on, error);
}

Source *source_slice(const Source *outer, Span span, const char *path, const char *name)
{
    static const SourceKind SLICE = {read_slice, .verify = verify_slice};
    Slice *slice = source_new(&SLICE, sizeof *slice, path, name, span.size);
    slice->source.outer = inside(outer);
    slice->start = span.offset;
    return &slice->source;
}

Source *source_relying_on(const Source *own, const Source *other)
{
    Source *source = source_slice(own, source_whole(own), own->path, own->name);
    ((Slice *)source)->relied_on = other;
    return source;
}

typedef struct {
    Source source;
    Blob *bytes;
} Memory;

static bool read_memory(Source *source, Span span, uint8_t *bytes,
                        [[maybe_unused]] RetroarcError *error)
{
    memcpy(bytes, ((Memory *)source)->bytes->bytes + span.offset, span.size);
    return true;
}

static void clear_memory(Source *source)
{
    blob_unref(((Memory *)source)->bytes);
}

Source *source_in_memory(Blob *bytes, const char *path, const char *name)
{
    static const SourceKind MEMORY = {.read = read_memory, .clear = clear_memory};
    Memory *memory = source_new(&MEMORY, sizeof *memory, path, name, bytes->size);
    memory->bytes = blob_ref(bytes);
    return &memory->source;
}

bool source_read(const Source *source, uint64_t offset, void *bytes, size_t size,
                 RetroarcError *error)
{
    if (size == 0)
        return true;
    if (source_clip(source, (Span){offset, size}).size < size)
        return FAIL(error, EBADMSG, "%s: cut short: it ends at offset %" PRIu64, source->path,
                    source->size);
    return source->kind->read(inside(source), (Span){offset, size}, bytes, error);
}

Blob *source_load(const Source *source, Span span, RetroarcError *error)
{
    g_autoptr(Blob) blob = blob_new(span.size, error);
    if (blob == nullptr || !source_read(source, span.offset, blob->bytes, blob->size, error))
        return nullptr;
    return g_steal_pointer(&blob);
}

bool source_peek(const Source *source, Span span, uint8_t *bytes, size_t size, RetroarcError *error)
{
    if (size > 0)
        memset(bytes, 0, size);
    return source_read(source, span.offset, bytes, MIN(source_clip(source, span).size, size),
                       error);
}

bool source_head(const Source *source, uint8_t bytes[SOURCE_HEAD_SIZE], RetroarcError *error)
{
    memset(bytes, 0, SOURCE_HEAD_SIZE);
    if (source->kind->head != nullptr)
        return source->kind->head(inside(source), bytes, error);
    return source_peek(source, source_whole(source), bytes, SOURCE_HEAD_SIZE, error);
}

bool source_digest(const Source *source, Digest *digest, RetroarcError *error)
{
    Digester digester = digester_new();
    uint8_t chunk[1 << 16];
    for (uint64_t offset = 0; offset < source->size; offset += sizeof chunk) {
        const size_t size = source_clip(source, (Span){offset, sizeof chunk}).size;
        if (!source_read(source, offset, chunk, size, error))
            return false;
        digester_add(&digester, chunk, size);
    }
    *digest = digester_end(&digester);
    return true;
}

bool source_verify(const Source *source, RetroarcError *error)
{
    if (source->kind->verify != nullptr)
        return source->kind->verify(inside(source), error);
    return source->outer == nullptr || source_verify(source->outer, error);
}

bool source_blame(const Source *source, RetroarcError *error)
{
    const Source *outermost = source;
    while (outermost->outer != nullptr)
        outermost = outermost->outer;
    const RetroarcError cause = *error;
    return g_str_has_prefix(cause.message, outermost->path)
               ? false
               : FAIL(error, cause.code, "%s: %s", source->path, cause.message);
}

Span source_clip(const Source *source, Span span)
{
    uint64_t room = span.offset < source->size ? source->size - span.offset : 0;
    return (Span){span.offset, MIN(span.size, room)};
}
