#include "io/packages/pass.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

enum { SMALLEST_READ = 2048, LARGEST_READ = 64 << 10 };

struct Pass {
    struct archive *archive;
    const Source *source;
    const GArray *bad_headers;
    locale_t utf8; /* libarchive gives names in the locale's character set */
    uint64_t position;
    size_t read_size; /* small after a jump, since only a header may be wanted */
    bool read_failed;
    RetroarcError read_error;
    uint8_t buffer[LARGEST_READ];
};

static void blank_bad_headers(Pass *pass, Span span)
{
    /* A member called "/", which is a folder. */
    static const uint8_t BLANK[] = {'P', 'K', 3, 4, 20, [26] = 1, [30] = '/'};
    for (size_t i = 0; i < pass->bad_headers->len; i++) {
        const uint64_t header = g_array_index(pass->bad_headers, uint64_t, i);
        for (uint64_t at = MAX(header, span.offset);
             at < MIN(header + sizeof BLANK, span_end(span)); at++)
            pass->buffer[at - span.offset] = BLANK[at - header];
    }
}

static la_ssize_t on_read(G_GNUC_UNUSED struct archive *archive, void *context, const void **bytes)
{
    Pass *pass = context;
    *bytes = pass->buffer;
    /* After a failure, one sector: the bad one may lie beyond what is needed. */
    for (size_t size = pass->read_size;; size = SMALLEST_READ) {
        const Span span = source_clip(pass->source, (Span){pass->position, size});
        pass->read_failed =
            !source_read(pass->source, span.offset, pass->buffer, span.size, &pass->read_error);
        if (!pass->read_failed) {
            blank_bad_headers(pass, span);
            pass->position += span.size;
            pass->read_size = MIN(2 * size, LARGEST_READ);
            return (la_ssize_t)span.size;
        }
        if (size == SMALLEST_READ)
            return ARCHIVE_FATAL;
    }
}

static la_int64_t on_seek(G_GNUC_UNUSED struct archive *archive, void *context, la_int64_t offset,
                          int whence)
{
    Pass *pass = context;
    const uint64_t base = whence == SEEK_END   ? pass->source->size
                          : whence == SEEK_CUR ? pass->position
                                               : 0;
    const la_int64_t position = (la_int64_t)(base + (uint64_t)offset);
    if (position < 0)
        return ARCHIVE_FATAL;
    pass->position = (uint64_t)position;
    pass->read_size = SMALLEST_READ;
    return position;
}

/* Also past the end: a cut image then still lists its members, and each fails for itself. */
static la_int64_t on_skip(struct archive *archive, void *context, la_int64_t size)
{
    return on_seek(archive, context, size, SEEK_CUR) >= 0 ? size : 0;
}

Complaint pass_classify(const char *message)
{
    static const char *const UNSUPPORTED[] = {"unsupported", "codec", "encrypt"};
    for (size_t i = 0; i < G_N_ELEMENTS(UNSUPPORTED); i++)
        if (strcasestr(message, UNSUPPORTED[i]) != NULL)
            return COMPLAINT_UNSUPPORTED;
    return strstr(message, "CRC") != NULL ? COMPLAINT_CHECKSUM : COMPLAINT_DAMAGE;
}

static bool fail(const Pass *pass, RetroarcError *error)
{
    if (pass->read_failed)
        return FAIL_WITH(error, &pass->read_error);
    const char *said = archive_error_string(pass->archive);
    g_autofree char *cause =
        g_strstrip(g_strdup(said != NULL ? said : "it is damaged or cut short"));
    const int code = pass_classify(cause) == COMPLAINT_UNSUPPORTED ? ENOTSUP : EBADMSG;
    return FAIL(error, archive_errno(pass->archive) == ENOMEM ? ENOMEM : code, "%s", cause);
}

Pass *pass_open(const Source *source, PackageType type, const GArray *bad_headers,
                RetroarcError *error)
{
    g_autoptr(Pass) pass = g_new0(Pass, 1);
    struct archive *archive = pass->archive = archive_read_new();
    pass->source = source;
    pass->bad_headers = bad_headers;
    pass->read_size = SMALLEST_READ;
    pass->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (archive == NULL) {
        error_format(error, ENOMEM, "not enough memory to unpack it");
        return NULL;
    }
    if (type == PACKAGE_ZIP)
        archive_read_support_format_zip(archive); /* also one whose directory is cut off */
    if (type == PACKAGE_PROGRAM)
        archive_read_support_format_zip_seekable(archive);
    if (type == PACKAGE_7Z || type == PACKAGE_PROGRAM)
        archive_read_support_format_7zip(archive);
    if (type == PACKAGE_ISO)
        archive_read_support_format_iso9660(archive);
    archive_read_set_seek_callback(archive, on_seek);
    if (archive_read_open2(archive, pass, NULL, on_read, on_skip, NULL) == ARCHIVE_OK)
        return g_steal_pointer(&pass);
    fail(pass, error);
    return NULL;
}

void pass_close(Pass *pass)
{
    if (pass == NULL)
        return;
    archive_read_free(pass->archive);
    if (pass->utf8 != (locale_t)0)
        freelocale(pass->utf8);
    g_free(pass);
}

bool pass_next(Pass *pass, MemberHeader *header, RetroarcError *error)
{
    struct archive_entry *entry = NULL;
    const locale_t previous = uselocale(pass->utf8);
    const int status = archive_read_next_header(pass->archive, &entry);
    const bool has_header = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (has_header) {
        const char *path = archive_entry_pathname(entry);
        *header =
            (MemberHeader){path != NULL ? path : "",
                           archive_entry_hardlink(entry),
                           archive_entry_filetype(entry) == AE_IFREG && g_strcmp0(path, "/") != 0,
                           archive_entry_is_encrypted(entry) != 0,
                           archive_entry_size_is_set(entry) != 0,
                           (uint64_t)archive_entry_size(entry),
                           {archive_entry_mtime(entry), archive_entry_mtime_nsec(entry)}};
    }
    uselocale(previous);
    if (status == ARCHIVE_EOF)
        return FAIL(error, ENOENT, "it is not there any more");
    return has_header || fail(pass, error);
}

bool pass_read(Pass *pass, uint8_t *bytes, size_t size, size_t *count, RetroarcError *error)
{
    /* A wrong checksum is only a warning to libarchive, but any warning is negative. */
    const la_ssize_t result = archive_read_data(pass->archive, bytes, size);
    *count = (size_t)MAX(result, 0);
    return result >= 0 || fail(pass, error);
}

uint64_t pass_offset(const Pass *pass)
{
    return (uint64_t)archive_filter_bytes(pass->archive, -1);
}

bool pass_is_solid(const Pass *pass)
{
    return archive_format(pass->archive) == ARCHIVE_FORMAT_7ZIP;
}

bool pass_is_zip(const Pass *pass)
{
    return archive_format(pass->archive) == ARCHIVE_FORMAT_ZIP;
}
