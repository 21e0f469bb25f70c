/* Finds the package in a file. */
#include "io/packages/package.h"

#include "base/cursor.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/holes.h"

#define SPLIT_ADVICE                                                                               \
    "it is one volume of several; `7z x` or `unar` unpacks them, with all in one folder"

enum {
    FIRST_LOOK = 48 << 10, /* enough for a disc with no lead-in */
    LARGEST_UNPACKED_TO_LIST = 1 << 20,
};

static Signature search(const Source *source, size_t size, RetroarcError *error)
{
    const Span span = source_clip(source, (Span){0, size});
    g_autofree uint8_t *start = g_malloc(span.size);
    g_auto(Holes) holes = {};
    holes_read(&holes, source, span, start);
    if (holes.spans != nullptr)
        *error = holes.error;
    return signature_find(start, span.size);
}

static bool is_plain_disc(const Source *source)
{
    RetroarcError ignored; /* it then stays a file, which fails when it is read */
    uint8_t mark[sizeof DISC_MARK - 1];
    const Span place = {(uint64_t)DISC_FIRST_DESCRIPTOR * DISC_DATA_SIZE + 1, sizeof mark};
    return source_peek(source, place, mark, sizeof mark, &ignored) &&
           memcmp(mark, DISC_MARK, sizeof mark) == 0;
}

/* The last volume of a split zip has a plain name, but its last bytes give its number. */
static bool is_volume(const Source *source, bool may_be_zip)
{
    enum { END_SIZE = 22, VOLUME_NUMBER = 4 };
    RetroarcError ignored;
    uint8_t end[END_SIZE];
    if (may_be_zip && source->size >= END_SIZE &&
        source_read(source, source->size - END_SIZE, end, END_SIZE, &ignored) &&
        memcmp(end, "PK\5\6", 4) == 0)
        return little_u16(end + VOLUME_NUMBER) > 0;
    return g_regex_match_simple("\\.([rz0]\\d\\d|part\\d+\\.rar)$", source->name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* A zip's directory is at the very end, so it is found whatever comes first, unless it is cut off.
 */
static Package *open_further_in(Source *source, size_t reach, Store *store, Problems *problems,
                                RetroarcError *error)
{
    error->code = EMEDIUMTYPE;
    Signature found = search(source, FIRST_LOOK, error);
    if (found.type == PACKAGE_NONE && source->size > FIRST_LOOK)
        found = search(source, reach, error);
    if (found.type == PACKAGE_NONE || found.type == PACKAGE_ZIP) {
        RetroarcError cause;
        Package *zip = package_open_at(source, (Signature){.type = PACKAGE_ZIP_AT_END}, store,
                                       problems, &cause);
        if (zip != nullptr || cause.code != EBADMSG) {
            *error = zip != nullptr ? *error : cause;
            return zip;
        }
    }
    /* The oldest tars have no signature. */
    if (found.type == PACKAGE_NONE && text_has_extension(source->name, ".tar"))
        found = (Signature){.type = PACKAGE_TAR};
    return found.type != PACKAGE_NONE ? package_open_at(source, found, store, problems, error)
                                      : nullptr;
}

Package *package_open(Source *source, bool is_expected, Store *store, Problems *problems,
                      RetroarcError *error)
{
    uint8_t head[SOURCE_HEAD_SIZE];
    if (!source_head(source, head, error))
        return nullptr;
    const PackageType type = signature_at_start(head, sizeof head);
    const bool is_program = memcmp(head, "MZ", 2) == 0;
    const bool is_suggested = is_expected || signature_hint(source->name) >= NAMED_IMAGE;
    Package *package = nullptr;
    error->code = EMEDIUMTYPE;
    if (type != PACKAGE_NONE && (type != PACKAGE_COMPRESSED_TAR || is_suggested))
        package = package_open_at(source, (Signature){.type = type}, store, problems, error);
    else if (is_suggested || is_program || memcmp(head, "PK", 2) == 0 || signature_is_sync(head) ||
             is_plain_disc(source))
        package = open_further_in(source, is_program ? LIMIT_PROGRAM_BYTES : LIMIT_LEAD_IN_BYTES,
                                  store, problems, error);
    else
        return nullptr;
    const bool may_be_volume = is_expected || package == nullptr || type != PACKAGE_ZIP;
    if (may_be_volume && !is_program && (package != nullptr || !error_is_read_failure(error)) &&
        is_volume(source, type == PACKAGE_NONE)) {
        error_format(error, ENOTSUP, "%s: " SPLIT_ADVICE, source->path);
        problems_add_note(problems, SPLIT_ADVICE);
    }
    return package;
}

bool package_is_sealed(const Source *source)
{
    if (source->is_compressed)
        return package_member_is_package(source);
    RetroarcError ignored; /* opening it meets that again */
    uint8_t head[SOURCE_HEAD_SIZE];
    if (source->size <= LARGEST_UNPACKED_TO_LIST || !source_head(source, head, &ignored))
        return false;
    const PackageType type = signature_at_start(head, sizeof head);
    return type == PACKAGE_SOLID_RAR ||
           (type == PACKAGE_COMPRESSED_TAR && signature_hint(source->name) == NAMED_PACKAGE);
}
