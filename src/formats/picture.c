#include "formats/picture.h"

enum { BYTES_PER_READ = 1 << 16 };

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
    const size_t rows_per_read = CLAMP(BYTES_PER_READ / row_size, 1, rect.height);
    g_autoptr(Blob) buffer = blob_new(rows_per_read * row_size, error);
    if (buffer == NULL)
        return false;
    for (size_t top = 0; top < rect.height; top += rows_per_read) {
        size_t rows = MIN(rows_per_read, rect.height - top);
        if (!source_read(source, offset + top * row_size, buffer->bytes, rows * row_size, error))
            return false;
        for (size_t row = 0; row < rows; row++)
            memcpy(canvas_at(canvas, rect.x, rect.y + top + row), buffer->bytes + row * row_size,
                   row_size);
    }
    return true;
}

void canvas_clear(Canvas *canvas, const Picture *picture)
{
    for (size_t y = 0; y < picture->height; y++)
        memset(canvas_at(canvas, 0, y), 0, picture->width * canvas->channels);
}
