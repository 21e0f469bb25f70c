#include "games/zombie/hsi.h"

#include "base/cursor.h"
#include "base/limits.h"
#include "base/text.h"

#include <inttypes.h>

enum { SIZE_FIELDS = 8 };

static uint64_t pixel_bytes(const Hsi *hsi)
{
    return (uint64_t)hsi->width * hsi->height * (hsi->color_count > 0 ? 1 : 3);
}

bool hsi_identify(const uint8_t *head, size_t size)
{
    return size >= 6 && memcmp(head, "mhwanh", 6) == 0;
}

bool hsi_is_damaged(const uint8_t header[HSI_HEADER_SIZE], const char *name)
{
    return bytes_distance(header, "mhwanh", 6) == 1 ||
           (text_has_extension(name, ".raw") && bytes_are_zero(header, HSI_HEADER_SIZE));
}

static uint64_t hsi_pixel_offset(const Hsi *hsi)
{
    return hsi->offset + HSI_HEADER_SIZE + (uint64_t)hsi->color_count * 3;
}

bool hsi_parse(const Source *source, Span span, const uint8_t header[HSI_HEADER_SIZE], Hsi *hsi,
               RetroarcError *error)
{
    if (span.size < HSI_HEADER_SIZE)
        return FAIL(error, EINVAL, "the picture ends inside its header");
    *hsi = (Hsi){
        .source = source,
        .offset = span.offset,
        .width = big_u16(header + SIZE_FIELDS) != 0 ? big_u16(header + SIZE_FIELDS)
                                                    : big_u32(header + 28),
        .height = big_u16(header + SIZE_FIELDS + 2),
        .color_count = big_u16(header + 12),
    };
    if ((int16_t)big_u16(header + 14) > 0 && (int16_t)big_u16(header + 16) > 0) {
        hsi->dpi[0] = big_u16(header + 14);
        hsi->dpi[1] = big_u16(header + 16);
    }

    uint64_t pixels = (uint64_t)hsi->width * hsi->height;
    uint64_t needed = hsi_pixel_offset(hsi) - span.offset + pixel_bytes(hsi);
    if (big_u16(header + 20) != 0 || big_u16(header + 22) != 0)
        return FAIL(error, EINVAL, "the picture has compression %u and alpha %u; only 0 is known",
                    big_u16(header + 20), big_u16(header + 22));
    if (hsi->color_count > PALETTE_SIZE)
        return FAIL(error, EINVAL, "the picture has %u colours; a palette holds at most %d",
                    hsi->color_count, PALETTE_SIZE);
    if (pixels == 0)
        return FAIL(error, EINVAL, "the picture is %ux%u, so it has no pixels", hsi->width,
                    hsi->height);
    if (pixels > LIMIT_PIXELS)
        return FAIL(error, EFBIG, "the picture is %ux%u, past the limit of %d pixels", hsi->width,
                    hsi->height, LIMIT_PIXELS);
    if (needed > span.size)
        return FAIL(error, EINVAL, "a %ux%u picture needs %" PRIu64 " bytes, but has %" PRIu64,
                    hsi->width, hsi->height, needed, span.size);
    return true;
}

bool hsi_read_palette(const Hsi *hsi, Palette *palette, RetroarcError *error)
{
    *palette = (Palette){.count = hsi->color_count};
    return source_read(hsi->source, hsi->offset + HSI_HEADER_SIZE, palette->colors,
                       (size_t)hsi->color_count * 3, error);
}

Blob *hsi_replace_pixels(Blob *file, uint16_t width, uint16_t height, const Blob *pixels)
{
    RetroarcError ignored;
    Hsi hsi = {};
    hsi_parse(nullptr, (Span){0, file->size}, file->bytes, &hsi, &ignored);
    Blob *changed = blob_replacing(file, hsi_pixel_offset(&hsi), pixel_bytes(&hsi), pixels);
    const uint16_t sides[] = {GUINT16_TO_BE(width), GUINT16_TO_BE(height)};
    if (width != (uint16_t)hsi.width || height != hsi.height || pixels->size != pixel_bytes(&hsi))
        memcpy(changed->bytes + SIZE_FIELDS, sides, sizeof sides);
    return changed;
}

static bool draw(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Hsi *hsi = picture->subject;
    return hsi_read_palette(hsi, &canvas->palette, error) &&
           canvas_read(canvas, (Rect){0, 0, hsi->width, hsi->height}, hsi->source,
                       hsi_pixel_offset(hsi), error);
}

Picture hsi_picture(const Hsi *hsi)
{
    static const Painter PAINTER = {.draw = draw};
    return (Picture){.painter = &PAINTER,
                     .subject = hsi,
                     .width = hsi->width,
                     .height = hsi->height,
                     .dpi = {hsi->dpi[0], hsi->dpi[1]},
                     .true_color = hsi->color_count == 0};
}
