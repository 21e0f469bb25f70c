#include "io/packages/signature.h"

#include "base/cursor.h"
#include "base/names.h"
#include "base/text.h"

#include <libdeflate.h>

#define STARTS_WITH(bytes, text) (memcmp(bytes, text, sizeof(text) - 1) == 0)

NameHint signature_hint(const char *file_name)
{
    static const char *const PACKAGES[] = {".zip", ".7z",  ".rar", ".lha",  ".lzh", ".cab",
                                           ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".taz",
                                           ".iso", ".nrg", ".mdf", ".cdi",  nullptr};
    static const char *const STREAMS[] = {".gz", ".bz2", ".xz", ".zst", ".z", nullptr};
    if (name_is_mac_sidecar(file_name))
        return NAMED_OTHERWISE;
    if (text_has_any_extension(file_name, PACKAGES) ||
        (text_has_any_extension(file_name, STREAMS) && strcasestr(file_name, ".tar.") != nullptr))
        return NAMED_PACKAGE;
    if (text_has_any_extension(file_name, (const char *[]){".bin", ".img", nullptr}))
        return NAMED_IMAGE;
    return text_has_extension(file_name, ".exe") ? NAMED_PROGRAM : NAMED_OTHERWISE;
}

/* A program that unpacks a kind has that kind's signature too, so each test goes on past it. */

static bool is_zip_member(const uint8_t *header, size_t size)
{
    enum {
        VERSION = 4,
        METHOD = 8,
        NAME_SIZE = 26,
        NAME = 30,
        LAST_VERSION = 63,
        LAST_METHOD = 99
    };
    const size_t name_size = little_u16(header + NAME_SIZE);
    bool is_plausible = name_size > 0 && header[VERSION] <= LAST_VERSION &&
                        little_u16(header + METHOD) <= LAST_METHOD;
    for (size_t i = NAME; is_plausible && i < MIN(NAME + name_size, size); i++)
        is_plausible = header[i] >= ' ';
    return is_plausible;
}

static bool is_7z_header(const uint8_t *header)
{
    enum { CRC = 8, SUMMED = 12, SUMMED_SIZE = 20 };
    return little_u32(header + CRC) == libdeflate_crc32(0, header + SUMMED, SUMMED_SIZE);
}

static bool is_lha_header(const uint8_t *header, size_t size)
{
    enum { CHECKSUM = 1, METHOD = 2, ATTRIBUTE = 19, LEVEL = 20 };
    if (header[METHOD + 4] != '-' || header[LEVEL] > 3)
        return false;
    if (header[LEVEL] >= 2 || METHOD + (size_t)header[0] > size)
        return header[ATTRIBUTE] == ' ';
    unsigned sum = 0;
    for (size_t i = 0; i < header[0]; i++)
        sum += header[METHOD + i];
    return header[0] > LEVEL && (uint8_t)sum == header[CHECKSUM];
}

static PackageType rar5_type(const uint8_t *header)
{
    enum { TYPE = 13, FLAGS = 14, MAIN_HEADER = 1, HAS_EXTRA_SIZE = 1, SOLID = 4, ENCRYPTED = 4 };
    if (header[TYPE] != MAIN_HEADER)
        return header[TYPE] == ENCRYPTED ? PACKAGE_RAR : PACKAGE_NONE;
    return header[FLAGS + 1 + (header[FLAGS] & HAS_EXTRA_SIZE)] & SOLID ? PACKAGE_SOLID_RAR
                                                                        : PACKAGE_RAR;
}

/* `size` is at least SOURCE_HEAD_SIZE. */
static PackageType type_anywhere(const uint8_t *bytes, size_t size)
{
    if (STARTS_WITH(bytes, "PK\3\4") && is_zip_member(bytes, size))
        return PACKAGE_ZIP;
    if (STARTS_WITH(bytes, "7z\xBC\xAF\x27\x1C") && is_7z_header(bytes))
        return PACKAGE_7Z;
    if (STARTS_WITH(bytes, "Rar!\x1A\7\0") && bytes[9] == 's')
        return PACKAGE_RAR;
    if (STARTS_WITH(bytes, "Rar!\x1A\7\1\0"))
        return rar5_type(bytes);
    if (STARTS_WITH(bytes, "MSCF\0\0\0\0") && STARTS_WITH(bytes + 24, "\3\1"))
        return PACKAGE_CAB;
    return STARTS_WITH(bytes + 2, "-l") && is_lha_header(bytes, size) ? PACKAGE_LHA : PACKAGE_NONE;
}

PackageType signature_at_start(const uint8_t *bytes, size_t size)
{
    enum { TAR_MARK = 257 };
    if (size < SOURCE_HEAD_SIZE)
        return PACKAGE_NONE;
    /* Here the signature is enough, so that damage after it is reported as such. */
    if (STARTS_WITH(bytes, "PK\3\4"))
        return PACKAGE_ZIP;
    if (STARTS_WITH(bytes, "7z\xBC\xAF\x27\x1C"))
        return PACKAGE_7Z;
    if (STARTS_WITH(bytes, "\x1F\x8B") || STARTS_WITH(bytes, "\x1F\x9D") ||
        STARTS_WITH(bytes, "BZh") || STARTS_WITH(bytes, "\3757zXZ") ||
        STARTS_WITH(bytes, "\x28\xB5\x2F\xFD"))
        return PACKAGE_COMPRESSED_TAR;
    if (size >= TAR_MARK + SOURCE_HEAD_SIZE && STARTS_WITH(bytes + TAR_MARK, "ustar"))
        return PACKAGE_TAR;
    return type_anywhere(bytes, size);
}

bool signature_is_sync(const uint8_t *bytes)
{
    return STARTS_WITH(bytes, "\0\377\377\377\377\377\377\377\377\377\377\0");
}

/* The distance from the first descriptor, at `at`, to the next is the size of a sector. */
static Signature disc_at(const uint8_t *bytes, size_t size, size_t at)
{
    enum {
        MODE_2_SIZE = 2336,
        RAW_SIZE = 2352,
        MODE_1_HEADER = 16,
        MODE_2_HEADER = 24,
        SUBHEADER = 8
    };
    static const size_t SIZES[] = {DISC_DATA_SIZE, MODE_2_SIZE, RAW_SIZE, 2448};
    if (at < (size_t)DISC_FIRST_DESCRIPTOR * DISC_DATA_SIZE ||
        !STARTS_WITH(bytes + at + 1, DISC_MARK))
        return (Signature){.type = PACKAGE_NONE};
    /* If the next is damaged, only an image with no lead-in is believed. */
    size_t sector_size = signature_is_sync(bytes) ? RAW_SIZE : DISC_DATA_SIZE;
    bool has_next = false;
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES) && !has_next; i++) {
        has_next = at + SIZES[i] + sizeof DISC_MARK <= size &&
                   STARTS_WITH(bytes + at + SIZES[i] + 1, DISC_MARK);
        sector_size = has_next ? SIZES[i] : sector_size;
    }
    size_t before = DISC_FIRST_DESCRIPTOR * sector_size;
    if (sector_size >= RAW_SIZE)
        before += signature_is_sync(bytes + at - MODE_1_HEADER) ? MODE_1_HEADER : MODE_2_HEADER;
    else if (sector_size == MODE_2_SIZE)
        before += SUBHEADER;
    const bool is_disc = at == before || (has_next && at > before);
    return (Signature){is_disc ? PACKAGE_DISC : PACKAGE_NONE, at - before, sector_size};
}

Signature signature_find(const uint8_t *bytes, size_t size)
{
    Signature found = {.type = signature_at_start(bytes, size)};
    if (found.type != PACKAGE_NONE)
        return found;
    /* A disc first, since what boots it can hold anything. */
    for (const uint8_t *mark = bytes; found.type == PACKAGE_NONE && size > SOURCE_HEAD_SIZE &&
                                      (mark = memmem(mark + 1, size - (size_t)(mark + 1 - bytes),
                                                     DISC_MARK, strlen(DISC_MARK))) != nullptr;)
        found = disc_at(bytes, size, (size_t)(mark - 1 - bytes));
    for (size_t at = 1; found.type == PACKAGE_NONE && at + SOURCE_HEAD_SIZE <= size; at++)
        if (bytes[at] == 'P' || bytes[at] == '7' || bytes[at] == 'R' || bytes[at] == 'M' ||
            bytes[at + 2] == '-')
            found = (Signature){type_anywhere(bytes + at, size - at), .offset = at};
    return found;
}
