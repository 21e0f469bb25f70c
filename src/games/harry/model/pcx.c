#include "games/harry/model/pcx.h"

#include "base/cursor.h"
#include "base/limits.h"

enum {
    HEADER_SIZE = 128,
    WINDOW_FIELDS = 4, /* left, top, right, bottom */
    PLANES_FIELD = 65,
    ROW_SIZE_FIELD = 66,
    PALETTE_MARK = 12,
    TRAILER_SIZE = 1 + 3 * PALETTE_SIZE,
    RUN_MARK = 0xC0,
};

bool pcx_identify(const uint8_t head[4])
{
    return memcmp(head, "\x0A\x05\x01\x08", 4) == 0;
}

bool pcx_has_one_plane(const Source *source)
{
    uint8_t planes = 0;
    return source_peek(source, (Span){PLANES_FIELD, 1}, &planes, 1, &(RetroarcError){}) &&
           planes == 1;
}

bool pcx_parse(const Source *source, Span span, Pcx *pcx, RetroarcError *error)
{
    uint8_t header[HEADER_SIZE];
    uint8_t trailer[TRAILER_SIZE];
    if (source_clip(source, span).size < MAX(span.size, sizeof header + sizeof trailer))
        return FAIL(error, EINVAL, "the picture is cut short");
    if (!source_read(source, span.offset, header, sizeof header, error) ||
        !source_read(source, span_end(span) - sizeof trailer, trailer, sizeof trailer, error))
        return false;
    if (!pcx_identify(header) || header[PLANES_FIELD] != 1)
        return FAIL(error, EINVAL, "the picture is not a PCX of 256 colours");
    if (trailer[0] != PALETTE_MARK)
        return FAIL(error, EINVAL, "the picture does not end with a palette");
    const uint8_t *window = header + WINDOW_FIELDS;
    const int width = little_u16(window + 4) - little_u16(window) + 1;
    const int height = little_u16(window + 6) - little_u16(window + 2) + 1;
    const uint16_t row_size = little_u16(header + ROW_SIZE_FIELD);
    if (width < 1 || height < 1 || row_size < width || (int64_t)row_size * height > LIMIT_PIXELS)
        return FAIL(error, EINVAL, "the picture cannot be %dx%d with rows of %u bytes", width,
                    height, row_size);
    *pcx = (Pcx){
        source,          {span.offset + sizeof header, span.size - sizeof header - sizeof trailer},
        (uint32_t)width, (uint32_t)height,
        row_size,        {.count = PALETTE_SIZE}};
    memcpy(pcx->palette.colors, trailer + 1, sizeof pcx->palette.colors);
    return pcx_draw(pcx, nullptr, error);
}

bool pcx_draw(const Pcx *pcx, Canvas *canvas, RetroarcError *error)
{
    g_autoptr(Blob) runs = source_load(pcx->source, pcx->runs, error);
    if (runs == nullptr)
        return false;
    const uint8_t *next = runs->bytes;
    const uint8_t *end = next + runs->size;
    /* Some programs let a run go on into the next row, so the row has room to overflow. */
    g_autofree uint8_t *row = g_malloc(pcx->row_size + UINT8_MAX);
    for (size_t y = 0, x = 0; y < pcx->height; y++) {
        while (x < pcx->row_size) {
            if (next == end || (*next >= RUN_MARK && next + 1 == end))
                return FAIL(error, EINVAL, "the picture's pixels end in row %zu of %u", y,
                            pcx->height);
            if (*next < RUN_MARK) {
                row[x++] = *next++;
            } else {
                memset(row + x, next[1], UINT8_MAX - RUN_MARK + 1); /* a fixed size is quicker */
                x += (size_t)(*next - RUN_MARK);
                next += 2;
            }
        }
        if (canvas != nullptr)
            memcpy(canvas_at(canvas, 0, y), row, pcx->width);
        x -= pcx->row_size;
        memmove(row, row + pcx->row_size, x);
    }
    if (canvas != nullptr)
        canvas->palette = pcx->palette;
    return true;
}

static bool draw(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    return pcx_draw(picture->subject, canvas, error);
}

Picture pcx_picture(const Pcx *pcx)
{
    static const Painter PAINTER = {.draw = draw};
    return (Picture){&PAINTER, .subject = pcx, .width = pcx->width, .height = pcx->height};
}

void pcx_append_runs(GString *out, const Pcx *pcx, const uint8_t *pixels)
{
    g_autofree uint8_t *row = g_malloc0(pcx->row_size);
    for (size_t y = 0; y < pcx->height; y++) {
        memcpy(row, pixels + y * pcx->width, pcx->width);
        for (size_t x = 0, count = 0; x < pcx->row_size; x += count) {
            count = 1;
            while (x + count < pcx->row_size && row[x + count] == row[x] &&
                   count < UINT8_MAX - RUN_MARK)
                count++;
            if (count > 1 || row[x] >= RUN_MARK)
                g_string_append_c(out, (char)(RUN_MARK + count));
            g_string_append_c(out, (char)row[x]);
        }
    }
}
