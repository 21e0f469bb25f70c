#include "export/picture.h"

enum { BAND_BYTES = 1 << 16 };

bool canvas_read(Canvas *canvas, Rect rect, const Source *source, uint64_t offset,
                 RetroarcError *error)
{
    const size_t row_size = rect.width * canvas->channels;
    const size_t band_rows = CLAMP(BAND_BYTES / row_size, 1, rect.height);
    g_autoptr(Blob) band = blob_new(band_rows * row_size, error);
    if (band == NULL)
        return false;
    for (size_t top = 0; top < rect.height; top += band_rows) {
        size_t rows = MIN(band_rows, rect.height - top);
        if (!source_read(source, offset + top * row_size, band->bytes, rows * row_size, error))
            return false;
        for (size_t row = 0; row < rows; row++)
            memcpy(canvas_at(canvas, rect.x, rect.y + top + row), band->bytes + row * row_size,
                   row_size);
    }
    return true;
}

void canvas_clear(Canvas *canvas, const Picture *picture)
{
    for (size_t y = 0; y < picture->height; y++)
        memset(canvas_at(canvas, 0, y), 0, picture->width * canvas->channels);
}
