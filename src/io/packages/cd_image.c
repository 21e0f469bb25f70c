/* A raw CD image, whose 2,352-byte sectors each wrap 2,048 bytes of an ISO 9660 image. */
#include "io/packages/package.h"

#include "base/cursor.h"

#include <inttypes.h>

enum {
    SECTOR_SIZE = 2352,
    SECTORS_PER_READ = 16,
    MODE_OFFSET = 15,
    HEADER_SIZE = 16,
    SUBHEADER_SIZE = 8, /* in mode 2: four bytes, twice */
    SUBMODE_OFFSET = 18,
    FORM_2 = 0x20, /* a sector of video or sound, with more data and its checksum elsewhere */
};

static const uint8_t SYNC[] = {0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0};

typedef struct {
    Source source;
    bool has_checksums; /* some programs leave them out of the images that they make */
    uint32_t crc_table[256];
} CdImage;

bool cd_image_identify(const uint8_t head[SOURCE_HEAD_SIZE])
{
    return memcmp(head, SYNC, sizeof SYNC) == 0;
}

static size_t data_offset(const uint8_t *sector)
{
    return HEADER_SIZE + (sector[MODE_OFFSET] == 2 ? SUBHEADER_SIZE : 0);
}

static bool is_intact(const CdImage *image, const uint8_t *sector)
{
    const bool is_mode_2 = sector[MODE_OFFSET] == 2;
    const size_t end = data_offset(sector) + CD_DATA_SIZE;
    uint32_t crc = 0;
    for (size_t i = is_mode_2 ? HEADER_SIZE : 0; i < end; i++)
        crc = crc >> 8 ^ image->crc_table[(crc ^ sector[i]) & 0xFF];
    const bool is_form_2 = is_mode_2 && (sector[SUBMODE_OFFSET] &
                                         sector[SUBMODE_OFFSET + SUBHEADER_SIZE / 2] & FORM_2) != 0;
    return cd_image_identify(sector) && (is_form_2 || crc == little_u32(sector + end));
}

static bool read_data(Source *source, Span span, uint8_t *bytes, RetroarcError *error)
{
    const CdImage *image = (CdImage *)source;
    uint8_t sectors[SECTORS_PER_READ][SECTOR_SIZE];
    for (uint64_t at = span.offset; at < span_end(span);) {
        const uint64_t first = at / CD_DATA_SIZE;
        const size_t count = MIN(SECTORS_PER_READ, (span_end(span) - 1) / CD_DATA_SIZE + 1 - first);
        if (!source_read(source->outer, first * SECTOR_SIZE, sectors, count * SECTOR_SIZE, error))
            return false;
        for (size_t i = 0; i < count; i++) {
            const bool is_checked = image->has_checksums && first + i > CD_FIRST_DESCRIPTOR;
            if (is_checked ? !is_intact(image, sectors[i]) : !cd_image_identify(sectors[i]))
                return FAIL(error, EBADMSG, "%s: sector %" PRIu64 " is damaged", source->path,
                            first + i);
            const size_t size = MIN(CD_DATA_SIZE - at % CD_DATA_SIZE, span_end(span) - at);
            memcpy(bytes + (at - span.offset),
                   sectors[i] + data_offset(sectors[i]) + at % CD_DATA_SIZE, size);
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
    enum { SECTORS = CD_FIRST_DESCRIPTOR + 4 };
    g_autoptr(Problems) damage = problems_new();
    for (uint64_t number = 0; number < SECTORS; number++) {
        RetroarcError ignored; /* reading the image meets it again */
        uint8_t sector[SECTOR_SIZE];
        if (!source_read(image->source.outer, number * SECTOR_SIZE, sector, sizeof sector,
                         &ignored))
            continue;
        if (is_intact(image, sector))
            image->has_checksums |= little_u32(sector + data_offset(sector) + CD_DATA_SIZE) != 0;
        else if (number <= CD_FIRST_DESCRIPTOR)
            problems_add(damage, "(disc)", number * SECTOR_SIZE, "sector %" PRIu64 " is damaged",
                         number);
    }
    if (image->has_checksums)
        problems_add_all(problems, damage);
}

Source *cd_image_open(Source *raw, Problems *problems)
{
    static const SourceKind KIND = {.read = read_data};
    CdImage *image = source_new(&KIND, sizeof *image, raw->path, raw->name,
                                raw->size / SECTOR_SIZE * CD_DATA_SIZE);
    image->source.outer = raw;
    for (uint32_t byte = 0; byte < G_N_ELEMENTS(image->crc_table); byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xD8018001 : 0); /* ECMA-130's polynomial, reflected */
        image->crc_table[byte] = crc;
    }
    check_first_sectors(image, problems);
    return &image->source;
}
