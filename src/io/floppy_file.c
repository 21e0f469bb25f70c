#include "io/floppy_file.h"

#include "base/limits.h"

#include <mspack.h>
#include <pthread.h>

typedef struct {
    Source source;
    bool is_kwaj;
    Store *store;
    pthread_mutex_t lock; /* held while the room is filled */
    Room room;
    const RetroarcError *damage; /* kept, or each read would expand the file again to find it */
} FloppyFile;

/* One run of libmspack, which takes it for its system and for both of its files. */
typedef struct {
    struct mspack_system system;
    FloppyFile *file;
    uint64_t position;
    bool to_store;
    GByteArray *out; /* what has not gone to the store */
    uint64_t count;  /* of the bytes expanded */
    uint64_t enough; /* the run ends at that count */
    uint64_t stated; /* in the header, or 0 */
    bool has_failed;
    RetroarcError *error;
} Run;

enum { CHUNK_SIZE = 64 << 10 };

static bool is_kwaj(const uint8_t head[SOURCE_HEAD_SIZE])
{
    return memcmp(head, "KWAJ\x88\xF0\x27\xD1", 8) == 0;
}

bool floppy_file_identify(const uint8_t head[SOURCE_HEAD_SIZE])
{
    return is_kwaj(head) || memcmp(head, "SZDD\x88\xF0\x27\x33", 8) == 0;
}

char *floppy_name_of(const char *name)
{
    return g_strdup_printf("%.*s_", (int)strlen(name) - 1, name);
}

static struct mspack_file *on_open(struct mspack_system *run, [[maybe_unused]] const char *name,
                                   [[maybe_unused]] int mode)
{
    return (struct mspack_file *)run;
}

static void on_close([[maybe_unused]] struct mspack_file *run)
{
}

static int on_read(struct mspack_file *file, void *bytes, int size)
{
    Run *run = (Run *)file;
    const Source *packed = run->file->source.outer;
    const Span span = source_clip(packed, (Span){run->position, (uint64_t)size});
    run->position += span.size;
    run->has_failed = !source_read(packed, span.offset, bytes, span.size, run->error);
    return run->has_failed ? -1 : (int)span.size;
}

static bool flush(Run *run)
{
    run->has_failed = run->to_store && !store_append(run->file->store, &run->file->room,
                                                     run->out->data, run->out->len, run->error);
    g_byte_array_set_size(run->out, 0);
    return !run->has_failed;
}

/* It is given one byte at a time. */
static int on_write(struct mspack_file *file, void *bytes, int size)
{
    Run *run = (Run *)file;
    g_byte_array_append(run->out, bytes, (guint)size);
    run->count += (uint64_t)size;
    return run->count < run->enough && (run->out->len < CHUNK_SIZE || flush(run)) ? size : -1;
}

static int on_seek(struct mspack_file *file, off_t offset, int mode)
{
    Run *run = (Run *)file;
    run->position = (mode == MSPACK_SYS_SEEK_CUR ? run->position : 0) + (uint64_t)offset;
    return 0;
}

static off_t on_tell(struct mspack_file *run)
{
    return (off_t)((Run *)run)->position;
}

static void on_message(struct mspack_file *file, const char *format, ...)
{
    Run *run = (Run *)file;
    if (run != nullptr)
        run->has_failed = !FAIL(run->error, EBADMSG, "libmspack warns: %s", format);
}

/* Cleared, since after a short KWAJ header libmspack frees pointers that it has never set. */
static void *on_alloc([[maybe_unused]] struct mspack_system *run, size_t size)
{
    return g_malloc0(size);
}

static void on_copy(void *from, void *to, size_t size)
{
    memcpy(to, from, size);
}

static int expand_szdd(Run *run)
{
    struct msszdd_decompressor *reader = mspack_create_szdd_decompressor(&run->system);
    struct msszddd_header *header = reader->open(reader, "");
    const int status = header != nullptr ? reader->extract(reader, header, "") : MSPACK_ERR_READ;
    run->stated = header != nullptr ? (uint32_t)header->length : 0;
    if (header != nullptr)
        reader->close(reader, header);
    mspack_destroy_szdd_decompressor(reader);
    return status;
}

static int expand_kwaj(Run *run)
{
    struct mskwaj_decompressor *reader = mspack_create_kwaj_decompressor(&run->system);
    struct mskwajd_header *header = reader->open(reader, "");
    const int status = header != nullptr ? reader->extract(reader, header, "") : MSPACK_ERR_READ;
    run->stated = header != nullptr ? (uint32_t)header->length : 0;
    if (header != nullptr)
        reader->close(reader, header);
    mspack_destroy_kwaj_decompressor(reader);
    return status;
}

static bool expand(Run *run)
{
    run->system = (struct mspack_system){on_open,    on_close, on_read, on_write, on_seek, on_tell,
                                         on_message, on_alloc, g_free,  on_copy,  nullptr};
    const int status = run->file->is_kwaj ? expand_kwaj(run) : expand_szdd(run);
    return !run->has_failed &&
           (status == MSPACK_ERR_OK || run->count >= run->enough ||
            FAIL(run->error, EBADMSG, "its packed data is damaged or cut short"));
}

static bool fill(void *context, RetroarcError *error)
{
    FloppyFile *file = context;
    g_autoptr(GByteArray) out = g_byte_array_new();
    Run run = {
        .file = file, .to_store = true, .out = out, .enough = file->source.size, .error = error};
    pthread_mutex_lock(&file->lock);
    bool is_filled = file->room.is_filled;
    if (file->damage != nullptr) {
        is_filled = FAIL_WITH(error, file->damage);
    } else if (!is_filled) {
        store_begin(file->store, &file->room, file->source.size);
        is_filled = store_end(
            file->store, &file->room,
            expand(&run) && flush(&run) && source_verify(file->source.outer, error), error);
        if (!is_filled && error_is_damage(error))
            file->damage = error_keep(error);
    }
    pthread_mutex_unlock(&file->lock);
    return is_filled;
}

static bool read_expanded(Source *source, Span span, uint8_t *bytes, RetroarcError *error)
{
    FloppyFile *file = (FloppyFile *)source;
    return store_read(file->store, &file->room, span, bytes, fill, file, error) ||
           source_blame(source, error);
}

static bool read_head(Source *source, uint8_t *bytes, RetroarcError *error)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    if (!expand(&(Run){
            .file = (FloppyFile *)source, .out = out, .enough = SOURCE_HEAD_SIZE, .error = error}))
        return source_blame(source, error);
    for (size_t i = 0; i < MIN(out->len, SOURCE_HEAD_SIZE); i++)
        bytes[i] = out->data[i];
    return true;
}

static void clear(Source *source)
{
    store_release(((FloppyFile *)source)->store, &((FloppyFile *)source)->room);
}

/* Some KWAJ files do not state their size. */
static bool measure(FloppyFile *file, RetroarcError *error)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    Run run = {.file = file, .out = out, .enough = 1, .error = error};
    if (!expand(&run))
        return false;
    file->source.size = run.stated;
    if (run.stated == 0) {
        run =
            (Run){.file = file, .out = out, .enough = LIMIT_FLOPPY_FILE_BYTES + 1, .error = error};
        if (!expand(&run))
            return false;
        file->source.size = run.count;
    }
    return file->source.size <= LIMIT_FLOPPY_FILE_BYTES ||
           FAIL(error, EFBIG, "it would expand past the limit of %d bytes",
                LIMIT_FLOPPY_FILE_BYTES);
}

Source *floppy_file_open(const Source *packed, Store *store, RetroarcError *error)
{
    static const SourceKind KIND = {read_expanded, .head = read_head, .clear = clear};
    uint8_t head[SOURCE_HEAD_SIZE];
    if (!source_head(packed, head, error))
        return nullptr;
    if (!floppy_file_identify(head)) {
        error_format(error, EMEDIUMTYPE, "%s: not packed by COMPRESS", packed->path);
        return nullptr;
    }
    FloppyFile *file = source_new(&KIND, sizeof *file, packed->path, packed->name, 0);
    file->source.outer = (Source *)packed;
    file->source.is_compressed = true;
    file->is_kwaj = is_kwaj(head);
    file->store = store;
    pthread_mutex_init(&file->lock, nullptr);
    if (measure(file, error))
        return &file->source;
    source_blame(packed, error);
    source_free(&file->source);
    return nullptr;
}
bool floppy_file_is_expanded(const Source *source)
{
    return source->kind->read == read_expanded;
}
