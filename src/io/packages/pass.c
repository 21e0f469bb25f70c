#include "io/packages/pass.h"

#include "base/cursor.h"

#include <archive.h>
#include <archive_entry.h>
#include <libdeflate.h>
#include <locale.h>

enum { SMALLEST_READ = 2048, LARGEST_READ = 64 << 10 };

struct Pass {
    struct archive *archive;
    const Source *source;
    PackageType type;
    const GArray *bad_headers;
    uint64_t position;
    size_t read_size; /* small after a jump, since only a header may be wanted */
    bool has_crc;     /* that libarchive would not compare */
    uint32_t stated_crc;
    uint32_t crc;
    bool read_failed;
    RetroarcError read_error;
    uint8_t buffer[LARGEST_READ];
};

static void blank_bad_headers(Pass *pass, Span span)
{
    /* A member called "/", which is a folder. */
    static const uint8_t BLANK[] = {'P', 'K', 3, 4, 20, [26] = 1, [30] = '/'};
    for (size_t i = 0; pass->bad_headers != nullptr && i < pass->bad_headers->len; i++) {
        const uint64_t header = g_array_index(pass->bad_headers, uint64_t, i);
        for (uint64_t at = MAX(header, span.offset);
             at < MIN(header + sizeof BLANK, span_end(span)); at++)
            pass->buffer[at - span.offset] = BLANK[at - header];
    }
}

static la_ssize_t on_read([[maybe_unused]] struct archive *archive, void *context,
                          const void **bytes)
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

static la_int64_t on_seek([[maybe_unused]] struct archive *archive, void *context,
                          la_int64_t offset, int whence)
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

/* Also past the end: a cut package then still lists its members, and each fails for itself. */
static la_int64_t on_skip(struct archive *archive, void *context, la_int64_t size)
{
    return on_seek(archive, context, size, SEEK_CUR) >= 0 ? size : 0;
}

Complaint pass_classify(const char *message)
{
    static const struct {
        const char *words;
        Complaint complaint;
    } KNOWN[] = {
        {"unsupported", COMPLAINT_UNSUPPORTED},
        {"not supported", COMPLAINT_UNSUPPORTED},
        {"support unavailable", COMPLAINT_UNSUPPORTED},
        {"codec", COMPLAINT_UNSUPPORTED},
        {"encrypt", COMPLAINT_UNSUPPORTED},
        {"CRC", COMPLAINT_CHECKSUM},
        {"truncated", COMPLAINT_CUT},
        {"No progress", COMPLAINT_CUT},
        {"locale", COMPLAINT_NAME},
        {"Unrecognized archive format", COMPLAINT_UNKNOWN_FORMAT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++)
        if (strcasestr(message, KNOWN[i].words) != nullptr)
            return KNOWN[i].complaint;
    return COMPLAINT_DAMAGE;
}

static bool fail(const Pass *pass, RetroarcError *error)
{
    if (pass->read_failed)
        return FAIL_WITH(error, &pass->read_error);
    const char *said = archive_error_string(pass->archive);
    g_autofree char *cause = g_strdup(said != nullptr ? said : "it is damaged or cut short");
    for (size_t size = strlen(cause); size > 0 && strchr(". \n", cause[size - 1]) != nullptr;
         size--)
        cause[size - 1] = '\0';
    const Complaint complaint = pass_classify(cause);
    const bool is_rar = pass->type == PACKAGE_RAR || pass->type == PACKAGE_SOLID_RAR;
    if (complaint == COMPLAINT_UNSUPPORTED)
        return FAIL(error, ENOTSUP, "%s; `%s` unpacks it", cause, is_rar ? "unar" : "7z x");
    if (complaint == COMPLAINT_UNKNOWN_FORMAT && pass->type == PACKAGE_COMPRESSED_TAR)
        return FAIL(error, EMEDIUMTYPE, "it holds no tar file");
    /* libarchive says the same of some filters as of damage. */
    if (complaint == COMPLAINT_DAMAGE && pass->type == PACKAGE_7Z)
        return FAIL(error, EBADMSG,
                    "it is damaged, or packed with a filter that only `7z x` undoes (%s)", cause);
    return FAIL(error, archive_errno(pass->archive) == ENOMEM ? ENOMEM : EBADMSG, "%s", cause);
}

static void enable_readers(struct archive *archive, PackageType type)
{
    static int (*const READERS[])(struct archive *) = {
        [PACKAGE_NONE] = archive_read_support_format_raw,
        [PACKAGE_ZIP] = archive_read_support_format_zip, /* also one whose directory is cut off */
        [PACKAGE_ZIP_AT_END] = archive_read_support_format_zip_seekable,
        [PACKAGE_7Z] = archive_read_support_format_7zip,
        [PACKAGE_RAR] = archive_read_support_format_rar5,
        [PACKAGE_SOLID_RAR] = archive_read_support_format_rar5,
        [PACKAGE_LHA] = archive_read_support_format_lha,
        [PACKAGE_CAB] = archive_read_support_format_cab,
        [PACKAGE_TAR] = archive_read_support_format_tar,
        [PACKAGE_COMPRESSED_TAR] = archive_read_support_format_tar,
    };
    READERS[type](archive);
    if (type == PACKAGE_RAR)
        archive_read_support_format_rar(archive);
    if (type == PACKAGE_COMPRESSED_TAR || type == PACKAGE_NONE) {
        archive_read_support_filter_gzip(archive);
        archive_read_support_filter_compress(archive);
        archive_read_support_filter_bzip2(archive);
        archive_read_support_filter_xz(archive);
        archive_read_support_filter_zstd(archive);
    }
}

/* libarchive gives names in the locale's character set. */
static locale_t utf8_locale(void)
{
    static locale_t utf8;
    static gsize is_made;
    if (g_once_init_enter(&is_made)) {
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
        g_once_init_leave(&is_made, true);
    }
    return utf8;
}

Pass *pass_open(const Source *source, PackageType type, const GArray *bad_headers,
                RetroarcError *error)
{
    g_autoptr(Pass) pass = g_new0(Pass, 1);
    pass->type = type;
    struct archive *archive = pass->archive = archive_read_new();
    pass->source = source;
    pass->bad_headers = bad_headers;
    pass->read_size = SMALLEST_READ;
    if (archive == nullptr) {
        error_format(error, ENOMEM, "not enough memory to unpack it");
        return nullptr;
    }
    enable_readers(archive, type);
    archive_read_set_seek_callback(archive, on_seek);
    if (archive_read_open2(archive, pass, nullptr, on_read, on_skip, nullptr) == ARCHIVE_OK)
        return g_steal_pointer(&pass);
    fail(pass, error);
    return nullptr;
}

void pass_close(Pass *pass)
{
    if (pass == nullptr)
        return;
    archive_read_free(pass->archive);
    g_free(pass);
}

/* libarchive does not compare the checksum of a member that RAR's older format has stored as it is.
 */
static void find_rar_crc(Pass *pass)
{
    enum {
        TYPE = 2,
        FLAGS = 3,
        SIZE = 5,
        DATA_SIZE = 7,
        CRC = 16,
        METHOD = 25,
        FILE_BLOCK = 0x74,
        HAS_DATA = 0x8000
    };
    RetroarcError ignored; /* libarchive has just read these bytes */
    uint8_t block[METHOD + 1] = {};
    uint64_t at = (uint64_t)archive_read_header_position(pass->archive);
    while (source_read(pass->source, at, block, sizeof block, &ignored) &&
           block[TYPE] != FILE_BLOCK)
        at += MAX(little_u16(block + SIZE), 1U) +
              (little_u16(block + FLAGS) & HAS_DATA ? (uint64_t)little_u32(block + DATA_SIZE) : 0);
    pass->has_crc = block[METHOD] == '0';
    pass->stated_crc = little_u32(block + CRC);
    pass->crc = 0;
}

bool pass_next(Pass *pass, MemberHeader *header, RetroarcError *error)
{
    struct archive_entry *entry = nullptr;
    const locale_t previous = uselocale(utf8_locale());
    const int status = archive_read_next_header(pass->archive, &entry);
    const bool has_header = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (has_header) {
        const char *path = archive_entry_pathname(entry);
        *header =
            (MemberHeader){path != nullptr ? path : "",
                           archive_entry_hardlink(entry),
                           archive_entry_filetype(entry) == AE_IFREG && g_strcmp0(path, "/") != 0,
                           archive_entry_is_encrypted(entry) ? "it is encrypted" : nullptr,
                           status == ARCHIVE_WARN ? archive_error_string(pass->archive) : nullptr,
                           archive_entry_size_is_set(entry) != 0,
                           (uint64_t)archive_entry_size(entry),
                           {archive_entry_mtime(entry), archive_entry_mtime_nsec(entry)}};
    }
    uselocale(previous);
    if (has_header && archive_format(pass->archive) == ARCHIVE_FORMAT_RAR)
        find_rar_crc(pass);
    if (status == ARCHIVE_EOF)
        return FAIL(error, ENOENT, "it is not there any more");
    return has_header || fail(pass, error);
}

bool pass_read(Pass *pass, uint8_t *bytes, size_t size, size_t *count, RetroarcError *error)
{
    /* A wrong checksum is only a warning to libarchive, but any warning is negative. */
    const la_ssize_t result = archive_read_data(pass->archive, bytes, size);
    *count = (size_t)MAX(result, 0);
    if (result < 0)
        return fail(pass, error);
    if (pass->has_crc)
        pass->crc = libdeflate_crc32(pass->crc, bytes, *count);
    return !pass->has_crc || *count > 0 || pass->crc == pass->stated_crc ||
           FAIL(error, EBADMSG, "its CRC is wrong");
}

uint64_t pass_offset(const Pass *pass)
{
    return (uint64_t)archive_filter_bytes(pass->archive, -1);
}

bool pass_is_zip(const Pass *pass)
{
    return archive_format(pass->archive) == ARCHIVE_FORMAT_ZIP;
}
