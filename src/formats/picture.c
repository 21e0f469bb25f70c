#include "formats/picture.h"

static size_t scanline_size(const Picture *picture)
{
    return 1 + picture->width * picture_channels(picture);
}

size_t picture_scanlines_size(const Picture *picture)
{
    return scanline_size(picture) * picture->height;
}

Canvas canvas_on_scanlines(const Picture *picture, uint8_t *scanlines)
{
    memset(scanlines, 0, picture_scanlines_size(picture));
    return (Canvas){scanlines + 1, scanline_size(picture), .channels = picture_channels(picture)};
}

bool canvas_read(Canvas *canvas, Rect rect, const Source *source, uint64_t offset,
                 RetroarcError *error)
{
    const size_t row_size = rect.width * canvas->channels;
    g_autoptr(Blob) rows = source_load(source, (Span){offset, row_size * rect.height}, error);
    for (size_t y = 0; rows != nullptr && y < rect.height; y++)
        memcpy(canvas_at(canvas, rect.x, rect.y + y), rows->bytes + y * row_size, row_size);
    return rows != nullptr;
}

void canvas_clear(Canvas *canvas, const Picture *picture)
{
    for (size_t y = 0; y < picture->height; y++)
        memset(canvas_at(canvas, 0, y), 0, picture->width * canvas->channels);
}

Blob *picture_colors(const Picture *picture, RetroarcError *error)
{
    const size_t count = (size_t)picture->width * picture->height;
    g_autofree uint8_t *indices = g_malloc0(count);
    Canvas canvas = {indices, picture->width, .channels = 1};
    Blob *colors = picture->failure == nullptr && picture->painter->draw(picture, &canvas, error)
                       ? blob_new(count * 4, error)
                       : nullptr;
    for (size_t i = 0; colors != nullptr && i < count; i++) {
        const uint8_t *color = canvas.palette.colors[indices[i]];
        const uint8_t opaque[4] = {color[0], color[1], color[2], UINT8_MAX};
        memcpy(colors->bytes + i * 4,
               indices[i] == 0 && picture->transparent ? (const uint8_t[4]){} : opaque, 4);
    }
    return colors;
}
