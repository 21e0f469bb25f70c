/* The file's parts are its opening, then each band, then its ending. */
#include "formats/png/png_bands.h"

#include "formats/png/deflater.h"
#include "formats/png/png_chunks.h"

enum { ENDING_SIZE = CHUNK_OVERHEAD + DEFLATER_CHECKSUM_SIZE + CHUNK_OVERHEAD };

/* The rows from `top` on, as a picture of their own. */
static Picture band_at(const Picture *picture, uint32_t top)
{
    Picture band = *picture;
    band.height = MIN(BAND_ROWS, picture->height - top);
    return band;
}

static size_t opening_size(const Picture *picture)
{
    return chunks_header_size(picture) + CHUNK_OVERHEAD + DEFLATER_HEADER_SIZE;
}

static size_t band_size(const Picture *picture, uint32_t top)
{
    const Picture band = band_at(picture, top);
    return CHUNK_OVERHEAD + deflater_stored_size(picture_scanlines_size(&band));
}

static uint64_t band_offset(const Picture *picture, uint32_t top)
{
    return opening_size(picture) + (uint64_t)(top / BAND_ROWS) * band_size(picture, 0);
}

uint64_t png_bands_size(const Picture *picture)
{
    const uint32_t last = (picture->height - 1) / BAND_ROWS * BAND_ROWS;
    return band_offset(picture, last) + band_size(picture, last) + ENDING_SIZE;
}

/* Returns the band's scanlines. */
static Blob *draw(const Picture *picture, uint32_t top, Canvas *canvas, RetroarcError *error)
{
    const Picture band = band_at(picture, top);
    g_autoptr(Blob) scanlines = blob_new(picture_scanlines_size(&band), error);
    if (scanlines == NULL)
        return NULL;
    *canvas = canvas_on_scanlines(&band, scanlines->bytes);
    return picture->painter->draw_band(&band, top, canvas, error) ? g_steal_pointer(&scanlines)
                                                                  : NULL;
}

static bool write_opening(const Picture *picture, uint8_t *out, RetroarcError *error)
{
    Canvas canvas;
    g_autoptr(Blob) scanlines = draw(picture, 0, &canvas, error); /* for the palette */
    out = scanlines != NULL ? chunks_write_header(out, picture, &canvas.palette, error) : NULL;
    if (out != NULL)
        chunk_wrap(out, "IDAT", deflater_write_header(out + CHUNK_HEAD));
    return out != NULL;
}

static bool write_band(const Picture *picture, uint32_t top, uint8_t *out, RetroarcError *error)
{
    g_autoptr(Blob) scanlines = draw(picture, top, &(Canvas){0}, error);
    if (scanlines != NULL)
        chunk_wrap(out, "IDAT",
                   deflater_store(out + CHUNK_HEAD, scanlines, top + BAND_ROWS >= picture->height));
    return scanlines != NULL;
}

/* The stream ends with a checksum of all the rows, so they are drawn once more. */
static bool write_ending(const Picture *picture, uint8_t *out, RetroarcError *error)
{
    uint32_t checksum = DEFLATER_FIRST_CHECKSUM;
    for (uint32_t top = 0; top < picture->height; top += BAND_ROWS) {
        g_autoptr(Blob) scanlines = draw(picture, top, &(Canvas){0}, error);
        if (scanlines == NULL)
            return false;
        checksum = deflater_checksum(checksum, scanlines);
    }
    chunks_write_end(chunk_wrap(out, "IDAT", deflater_write_checksum(out + CHUNK_HEAD, checksum)));
    return true;
}

/* Writes the part that holds the byte at `offset`, and says where in the file that part is. */
static bool write_part(const Picture *picture, uint64_t offset, uint8_t *out, Span *place,
                       RetroarcError *error)
{
    *place = (Span){0, opening_size(picture)};
    if (offset < span_end(*place))
        return write_opening(picture, out, error);
    *place = (Span){png_bands_size(picture) - ENDING_SIZE, ENDING_SIZE};
    if (offset >= place->offset)
        return write_ending(picture, out, error);
    const uint32_t top =
        (uint32_t)((offset - opening_size(picture)) / band_size(picture, 0)) * BAND_ROWS;
    *place = (Span){band_offset(picture, top), band_size(picture, top)};
    return write_band(picture, top, out, error);
}

Blob *png_bands_read(const Picture *picture, Span span, RetroarcError *error)
{
    g_autoptr(Blob) part = blob_new(MAX(opening_size(picture), band_size(picture, 0)), error);
    g_autoptr(Blob) piece = part != NULL ? blob_new(span.size, error) : NULL;
    Span place = {0};
    for (uint64_t at = span.offset; piece != NULL && at < span_end(span); at = span_end(place)) {
        if (!write_part(picture, at, part->bytes, &place, error))
            return NULL;
        memcpy(piece->bytes + (at - span.offset), part->bytes + (at - place.offset),
               MIN(span_end(place), span_end(span)) - at);
    }
    return g_steal_pointer(&piece);
}
