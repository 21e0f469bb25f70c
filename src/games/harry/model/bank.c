#include "games/harry/model/bank.h"

#include "base/charset.h"
#include "base/cursor.h"
#include "base/limits.h"

#include <inttypes.h>

#define SIGNATURE "\x04-ID-"

enum {
    SIGNATURE_SIZE = sizeof SIGNATURE - 1,
    SIZE_FIELD = 18,
    STORED_HEADER_SIZE = 22,
    COMPRESSED_HEADER_SIZE = 26, /* which adds the size after unpacking */
};

typedef struct {
    const Source *source;
    size_t header_size;
    Problems *problems;
    RetroarcError *error;
} Chain;

bool bank_identify(const uint8_t head[SOURCE_HEAD_SIZE])
{
    return memcmp(head, SIGNATURE, SIGNATURE_SIZE) == 0;
}

/* Whether an entry may end here. A read error is left for the reading of the next header. */
static bool is_boundary(const Source *source, uint64_t offset)
{
    uint8_t head[SIGNATURE_SIZE];
    RetroarcError ignored;
    return offset <= source->size &&
           (!source_peek(source, (Span){offset, sizeof head}, head, sizeof head, &ignored) ||
            memcmp(head, SIGNATURE, MIN(sizeof head, source->size - offset)) == 0);
}

/* Moves *offset on to the next signature, or to the end of the file. */
static bool find_signature(const Chain *chain, uint64_t *offset)
{
    uint8_t chunk[1 << 12];
    for (; *offset < chain->source->size; *offset += sizeof chunk - SIGNATURE_SIZE) {
        if (!source_peek(chain->source, (Span){*offset, sizeof chunk}, chunk, sizeof chunk,
                         chain->error))
            return false;
        const uint8_t *found = memmem(chunk, sizeof chunk, SIGNATURE, SIGNATURE_SIZE);
        if (found != nullptr) {
            *offset += (uint64_t)(found - chunk);
            return true;
        }
    }
    *offset = chain->source->size;
    return true;
}

/* The first few entries vote, so that one damaged size does not decide. */
static size_t choose_header_size(const Source *source, const uint8_t *head)
{
    enum { VOTERS = 5 };
    RetroarcError ignored; /* it is met again when the chain is read */
    const Chain chain = {source, .error = &ignored};
    int for_compressed = 0;
    uint64_t offset = 0;
    for (size_t i = 0; i < VOTERS && offset < source->size; i++) {
        uint8_t header[STORED_HEADER_SIZE];
        if (!source_peek(source, (Span){offset, sizeof header}, header, sizeof header, &ignored))
            break;
        const uint64_t end = offset + little_u32(header + SIZE_FIELD);
        const int vote = is_boundary(source, end + COMPRESSED_HEADER_SIZE) -
                         is_boundary(source, end + STORED_HEADER_SIZE);
        for_compressed += vote;
        offset =
            vote == 0 ? offset + 1 : end + (vote > 0 ? COMPRESSED_HEADER_SIZE : STORED_HEADER_SIZE);
        if (!find_signature(&chain, &offset))
            break;
    }
    const bool is_compressed =
        for_compressed != 0 ? for_compressed > 0 : dcl_identify(head + COMPRESSED_HEADER_SIZE);
    return is_compressed ? COMPRESSED_HEADER_SIZE : STORED_HEADER_SIZE;
}

/* Finds the next entry. Where the chain is broken, that can correct the size of this one. */
static bool find_next(const Chain *chain, const char *name, Span *span, uint64_t *next)
{
    *next = span_end(*span);
    if (is_boundary(chain->source, *next))
        return true;
    *next = span->offset;
    if (!find_signature(chain, next))
        return false;
    if (*next > span_end(*span)) {
        problems_add(chain->problems, name, span_end(*span),
                     "the %" PRIu64 " bytes after it belong to no entry", *next - span_end(*span));
    } else if (*next < chain->source->size) {
        problems_add(chain->problems, name, span->offset,
                     "its size of %" PRIu64 " bytes runs past the next entry", span->size);
        span->size = *next - span->offset;
    }
    return true;
}

bool bank_read(const Source *source, Store *store, Entries *entries, GPtrArray *sources,
               Problems *problems, RetroarcError *error)
{
    uint8_t header[SOURCE_HEAD_SIZE];
    g_autoptr(Charset) dos = charset_open("CP437", error);
    if (dos == nullptr || !source_peek(source, source_whole(source), header, sizeof header, error))
        return false;
    const Chain chain = {source, choose_header_size(source, header), problems, error};
    bool readable = true;
    for (uint64_t offset = 0; readable && offset < source->size;) {
        if (entries->len == LIMIT_ENTRIES || source->size - offset < chain.header_size) {
            problems_add(problems, source->name, offset,
                         entries->len == LIMIT_ENTRIES
                             ? "it has more entries than the limit"
                             : "cut short: the file ends inside an entry's header");
            break;
        }
        readable = source_read(source, offset, header, chain.header_size, error);
        if (!readable)
            break;
        const uint8_t length = header[SIGNATURE_SIZE];
        char *name = charset_decode(dos, header + SIGNATURE_SIZE + 1, MIN(length, DOS_NAME_SIZE));
        if (length > DOS_NAME_SIZE)
            problems_add(problems, name, offset + SIGNATURE_SIZE,
                         "its name's length is %u, but at most %d fit", length, DOS_NAME_SIZE);
        Span span = {offset + chain.header_size, little_u32(header + SIZE_FIELD)};
        readable = find_next(&chain, name, &span, &offset);
        Entry *entry = entries_add(entries, name, span, source, problems);
        if (chain.header_size == COMPRESSED_HEADER_SIZE)
            entry->decompressed = entry_source_compressed(
                source, entry, little_u32(header + STORED_HEADER_SIZE), store);
        g_ptr_array_add(sources, entry->decompressed != nullptr
                                     ? (Source *)entry->decompressed
                                     : entry_source_stored(source, entry));
    }
    if (!readable)
        problems_add_failure(problems, error);
    return true;
}

static void append_data(GString *out, const Blob *bytes, bool is_compressed)
{
    g_autoptr(GString) stream = g_string_new(nullptr);
    if (is_compressed)
        dcl_append_literals(stream, bytes);
    else
        g_string_append_len(stream, (const char *)bytes->bytes, (gssize)bytes->size);
    append_u32(out, (uint32_t)stream->len);
    if (is_compressed)
        append_u32(out, (uint32_t)bytes->size);
    g_string_append_len(out, stream->str, (gssize)stream->len);
}

Blob *bank_write(const Source *source, const Entries *old, const EditedEntries *edited,
                 RetroarcError *error)
{
    g_autoptr(Blob) file = source_load(source, source_whole(source), error);
    if (file == nullptr || !source_verify(source, error))
        return nullptr;
    const bool is_compressed = bank_is_compressed(old);
    GString *out = g_string_sized_new(file->size);
    for (size_t i = 0, start = 0; i < edited->len; i++) {
        const EditedEntry *entry = edited_entry_at(edited, i);
        if (i < old->len) {
            const size_t end = span_end(entries_at(old, i)->span);
            g_string_append_len(out, (const char *)file->bytes + start,
                                entry->bytes != nullptr ? SIZE_FIELD : (gssize)(end - start));
            start = end;
        } else {
            char name[DOS_NAME_SIZE] = {};
            for (size_t at = 0; at < entry->name->len; at++)
                name[at] = g_ascii_toupper(entry->name->str[at]); /* the game looks for capitals */
            g_string_append_c(g_string_append(out, SIGNATURE), (char)entry->name->len);
            g_string_append_len(out, name, sizeof name);
        }
        if (entry->bytes != nullptr)
            append_data(out, entry->bytes, is_compressed);
    }
    return blob_from_text(out);
}

Blob *bank_write_index(const Source *source, const Entries *entries, const Blob *old,
                       RetroarcError *error)
{
    enum { NAME_FIELD_SIZE = 1 + DOS_NAME_SIZE, RECORD_SIZE = NAME_FIELD_SIZE + 8 };
    g_autoptr(GString) out = g_string_new(nullptr);
    for (size_t i = 0; i < entries->len; i++) {
        const Span span = entries_at(entries, i)->span;
        uint8_t name[NAME_FIELD_SIZE];
        if (!source_read(source, span.offset - STORED_HEADER_SIZE + SIGNATURE_SIZE, name,
                         sizeof name, error))
            return nullptr;
        const bool is_same =
            out->len + RECORD_SIZE <= old->size &&
            memcmp(old->bytes + out->len, name, 1U + MIN(name[0], DOS_NAME_SIZE)) == 0;
        g_string_append_len(out, (const char *)(is_same ? old->bytes + out->len : name),
                            sizeof name);
        append_u32(append_u32(out, (uint32_t)span.offset), (uint32_t)span.size);
    }
    return blob_from_text(g_steal_pointer(&out));
}
