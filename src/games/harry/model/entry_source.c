/* An entry of a bank as a source of its own, so that no parser cares whether it is packed. */
#include "games/harry/model/bank.h"

#include "base/limits.h"

#include <inttypes.h>
#include <pthread.h>

typedef struct {
    Source source;
    Span span; /* in the bank */
    Store *store;
    bool cut;
    pthread_mutex_t lock; /* over the rest */
    const char *damage;
    Room room;
} EntrySource;

static const SourceKind COMPRESSED;

/* The first `size` bytes or as many as there are, from the first `stream_size` of the stream. */
static Blob *decompress(const EntrySource *entry, uint64_t stream_size, size_t size,
                        const char **damage, RetroarcError *error)
{
    g_autoptr(Blob) stream = source_load(
        entry->source.outer, (Span){entry->span.offset, MIN(stream_size, entry->span.size)}, error);
    Blob *bytes = stream != nullptr ? blob_new(size, error) : nullptr;
    if (bytes != nullptr) {
        *damage = dcl_decompress(stream, bytes, &size);
        bytes->size = size;
    }
    return bytes;
}

static bool decompress_into_store(EntrySource *entry, RetroarcError *error)
{
    if (entry->damage == nullptr && entry->source.size > LIMIT_DECODED_ENTRY_BYTES)
        entry->damage = "would unpack to more than the limit for an entry";
    if (entry->damage != nullptr)
        return false;
    const char *damage = nullptr;
    g_autoptr(Blob) bytes = decompress(entry, UINT64_MAX, entry->source.size, &damage, error);
    if (bytes == nullptr || !source_verify(entry->source.outer, error))
        return false;
    entry->damage = entry->cut && bytes->size == entry->source.size ? nullptr : damage;
    if (entry->damage != nullptr)
        return false;
    store_begin(entry->store, &entry->room, bytes->size);
    return store_end(entry->store, &entry->room,
                     store_append(entry->store, &entry->room, bytes->bytes, bytes->size, error),
                     error);
}

static bool fill(void *source, RetroarcError *error)
{
    EntrySource *entry = source;
    pthread_mutex_lock(&entry->lock);
    const bool is_ready = entry->room.is_filled || decompress_into_store(entry, error);
    if (entry->damage != nullptr)
        error_format(error, EINVAL, "its packed data %s", entry->damage);
    pthread_mutex_unlock(&entry->lock);
    return is_ready;
}

bool entry_source_prepare(const Source *source, RetroarcError *error)
{
    return source->kind != &COMPRESSED || fill((Source *)source, error);
}

static bool read_compressed(Source *source, Span span, uint8_t *bytes, RetroarcError *error)
{
    EntrySource *entry = (EntrySource *)source;
    RetroarcError cause;
    if (store_read(entry->store, &entry->room, span, bytes, fill, entry, &cause))
        return true;
    if (cause.code != EINVAL)
        return FAIL_WITH(error, &cause);
    return FAIL(error, EBADMSG, "%s, at offset %" PRIu64 ": %s", source->path, entry->span.offset,
                cause.message);
}

static bool read_compressed_head(Source *source, uint8_t *bytes, RetroarcError *error)
{
    const char *ignored = nullptr; /* it is found when the whole is read */
    g_autoptr(Blob) head = decompress((EntrySource *)source, (uint64_t)4 * SOURCE_HEAD_SIZE,
                                      SOURCE_HEAD_SIZE, &ignored, error);
    if (head != nullptr)
        memcpy(bytes, head->bytes, head->size);
    return head != nullptr;
}

static void clear_compressed(Source *source)
{
    EntrySource *entry = (EntrySource *)source;
    store_release(entry->store, &entry->room);
}

static const SourceKind COMPRESSED = {read_compressed, .head = read_compressed_head,
                                      .clear = clear_compressed};

static char *path_of(const Source *bank, const Entry *entry)
{
    return g_strconcat(bank->path, "/", entry->name, nullptr);
}

Source *entry_source_stored(const Source *bank, const Entry *entry)
{
    g_autofree char *path = path_of(bank, entry);
    return source_slice(bank, entry->span, path, entry->name);
}

Source *entry_source_compressed(const Source *bank, const Entry *entry, uint32_t size, Store *store)
{
    g_autofree char *path = path_of(bank, entry);
    EntrySource *made = source_new(&COMPRESSED, sizeof *made, path, entry->name, size);
    made->source.outer = (Source *)bank;
    made->span = entry->span;
    made->store = store;
    made->cut = entry->cut;
    pthread_mutex_init(&made->lock, nullptr);
    RetroarcError ignored; /* reading it will then fail in the same way */
    const char *damage = nullptr;
    g_autoptr(Blob) intact =
        entry->cut
            ? decompress(made, UINT64_MAX, MIN(size, LIMIT_DECODED_ENTRY_BYTES), &damage, &ignored)
            : nullptr;
    if (intact != nullptr)
        made->source.size = intact->size;
    return &made->source;
}
