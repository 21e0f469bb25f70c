/* A CD image's sectors, which may each wrap their 2,048 bytes in an address and a checksum. */
#include "io/packages/disc.h"

#include "base/cursor.h"

#include <inttypes.h>

enum {
    RAW_SIZE = 2352,
    LARGEST_SIZE = 2448, /* with the subchannels after it */
    SECTORS_PER_READ = 16,
    MODE_OFFSET = 15,
    HEADER_SIZE = 16,   /* which an image of 2,336-byte sectors leaves out */
    SUBHEADER_SIZE = 8, /* in mode 2: four bytes, twice */
    SUBMODE = 2,
    FORM_2 = 0x20, /* a sector of video or sound, with more data and its checksum elsewhere */
};

typedef struct {
    Source source;
    Signature layout;
    bool has_checksums; /* some programs leave them out of the images that they make */
    uint32_t crc_table[256];
} CdImage;

static bool has_headers(const CdImage *image)
{
    return image->layout.sector_size >= RAW_SIZE;
}

static bool is_mode_2(const CdImage *image, const uint8_t *sector)
{
    return !has_headers(image) || sector[MODE_OFFSET] == 2;
}

static const uint8_t *data_of(const CdImage *image, const uint8_t *sector)
{
    return sector + (has_headers(image) ? HEADER_SIZE : 0) +
           (is_mode_2(image, sector) ? SUBHEADER_SIZE : 0);
}

static bool starts_rightly(const CdImage *image, const uint8_t *sector)
{
    return !has_headers(image) || signature_is_sync(sector);
}

static bool is_intact(const CdImage *image, const uint8_t *sector)
{
    const uint8_t *data = data_of(image, sector);
    const uint8_t *first = is_mode_2(image, sector) ? data - SUBHEADER_SIZE : sector;
    uint32_t crc = 0;
    for (const uint8_t *byte = first; byte < data + DISC_DATA_SIZE; byte++)
        crc = crc >> 8 ^ image->crc_table[(crc ^ *byte) & 0xFF];
    const bool is_form_2 = is_mode_2(image, sector) &&
                           (first[SUBMODE] & first[SUBMODE + SUBHEADER_SIZE / 2] & FORM_2) != 0;
    return starts_rightly(image, sector) && (is_form_2 || crc == little_u32(data + DISC_DATA_SIZE));
}

static uint64_t sector_offset(const CdImage *image, uint64_t number)
{
    return image->layout.offset + number * image->layout.sector_size;
}

static bool read_data(Source *source, Span span, uint8_t *bytes, RetroarcError *error)
{
    const CdImage *image = (CdImage *)source;
    const size_t sector_size = image->layout.sector_size;
    uint8_t sectors[SECTORS_PER_READ * LARGEST_SIZE];
    for (uint64_t at = span.offset; at < span_end(span);) {
        const uint64_t first = at / DISC_DATA_SIZE;
        const size_t count =
            MIN(SECTORS_PER_READ, (span_end(span) - 1) / DISC_DATA_SIZE + 1 - first);
        if (!source_read(source->outer, sector_offset(image, first), sectors, count * sector_size,
                         error))
            return false;
        for (size_t i = 0; i < count; i++) {
            const bool is_checked = image->has_checksums && first + i > DISC_FIRST_DESCRIPTOR;
            const uint8_t *sector = sectors + i * sector_size;
            if (is_checked ? !is_intact(image, sector) : !starts_rightly(image, sector))
                return FAIL(error, EBADMSG, "%s: sector %" PRIu64 " is damaged", source->path,
                            first + i);
            const size_t size = MIN(DISC_DATA_SIZE - at % DISC_DATA_SIZE, span_end(span) - at);
            memcpy(bytes + (at - span.offset), data_of(image, sector) + at % DISC_DATA_SIZE, size);
            at += size;
        }
    }
    return true;
}

/*
 * One right checksum among the first sectors shows that the image has them. Damage up to the first
 * descriptor is reported but read past, since no file's bytes are there and all need it.
 */
static void check_first_sectors(CdImage *image, Problems *problems)
{
    enum { SECTORS = DISC_FIRST_DESCRIPTOR + 4 };
    g_autoptr(Problems) damage = problems_new();
    for (uint64_t number = 0; number < SECTORS; number++) {
        RetroarcError ignored; /* reading the image meets it again */
        uint8_t sector[LARGEST_SIZE];
        if (!source_read(image->source.outer, sector_offset(image, number), sector,
                         image->layout.sector_size, &ignored))
            continue;
        if (is_intact(image, sector))
            image->has_checksums |= little_u32(data_of(image, sector) + DISC_DATA_SIZE) != 0;
        else if (number <= DISC_FIRST_DESCRIPTOR)
            problems_add(damage, "(disc)", sector_offset(image, number),
                         "sector %" PRIu64 " is damaged", number);
    }
    if (image->has_checksums)
        problems_add_all(problems, damage);
}

Source *disc_data_open(Source *file, Signature signature, Problems *problems)
{
    static const SourceKind KIND = {.read = read_data};
    const Span sectors = {signature.offset, file->size - signature.offset};
    if (signature.sector_size == DISC_DATA_SIZE)
        return source_slice(file, sectors, file->path, file->name);
    CdImage *image = source_new(&KIND, sizeof *image, file->path, file->name,
                                sectors.size / signature.sector_size * DISC_DATA_SIZE);
    image->source.outer = file;
    image->layout = signature;
    for (uint32_t byte = 0; byte < G_N_ELEMENTS(image->crc_table); byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xD8018001 : 0); /* ECMA-130's polynomial, reflected */
        image->crc_table[byte] = crc;
    }
    check_first_sectors(image, problems);
    return &image->source;
}
