/*
 * libpng writes the header chunks. Compression and checksums come from libdeflate, which is
 * several times as fast as the zlib under libpng's row writer. An animation is an APNG, whose three
 * further kinds of chunk libpng does not know.
 */
#include "export/png_file.h"

#include "export/cell_stream.h"
#include "export/deflater.h"

#include <libdeflate.h>
#include <png.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_HEAD = 8,
    CHUNK_OVERHEAD = CHUNK_HEAD + 4,
    ANIMATION_CONTROL_SIZE = 8,
    FRAME_CONTROL_SIZE = 26,
    SEQUENCE_NUMBER_SIZE = 4,
};

typedef struct {
    const Picture *picture;
    bool compress;
    Blob *scanlines;
    Blob *file;
    size_t filled;
    uint32_t sequence_number; /* of the next chunk of an animation */
    const Blob *cells;        /* if the stream is planned from them */
    RetroarcError *error;
} Encoding;

static size_t channels(const Picture *picture)
{
    return picture->true_color ? 3U + picture->transparent : 1;
}

/* A filter byte, always 0, then the pixels. */
static size_t scanline_size(const Picture *picture)
{
    return 1 + picture->width * channels(picture);
}

static size_t frame_count(const Picture *picture)
{
    return MAX(picture->frames, 1U);
}

/* Everything but the zlib streams. */
static size_t framing_size(const Picture *picture)
{
    size_t size = SIGNATURE_SIZE + (CHUNK_OVERHEAD + 13) + CHUNK_OVERHEAD; /* IHDR, IEND */
    size += frame_count(picture) * CHUNK_OVERHEAD;                         /* IDAT, fdAT */
    if (!picture->true_color)
        size += CHUNK_OVERHEAD + 3 * PALETTE_SIZE; /* PLTE */
    if (picture->transparent && !picture->true_color)
        size += CHUNK_OVERHEAD + 1; /* tRNS */
    if (picture->dpi[0] > 0)
        size += CHUNK_OVERHEAD + 9; /* pHYs */
    if (picture->frames > 0)
        size += CHUNK_OVERHEAD + ANIMATION_CONTROL_SIZE - SEQUENCE_NUMBER_SIZE +
                frame_count(picture) * (CHUNK_OVERHEAD + FRAME_CONTROL_SIZE + SEQUENCE_NUMBER_SIZE);
    return size;
}

size_t png_file_stored_size(const Picture *picture)
{
    const size_t raw = scanline_size(picture) * picture->height;
    return framing_size(picture) + frame_count(picture) * deflater_bound(raw, false);
}

bool png_file_planned_size(const Picture *picture, uint64_t *size, RetroarcError *error)
{
    g_autoptr(Blob) cells = picture->painter->cells(picture, error);
    *size = cells != NULL ? framing_size(picture) + cell_stream_size(picture, cells) : 0;
    return cells != NULL;
}

static void on_png_write(png_structp png, png_bytep bytes, size_t size)
{
    Encoding *encoding = png_get_io_ptr(png);
    memcpy(encoding->file->bytes + encoding->filled, bytes, size);
    encoding->filled += size;
}

static void on_png_error(png_structp png, png_const_charp message)
{
    const Encoding *encoding = png_get_error_ptr(png);
    error_format(encoding->error, EIO, "cannot write a PNG: %s", message);
    png_longjmp(png, 1);
}

static png_uint_32 dots_per_metre(uint16_t dpi)
{
    return (dpi * 10000U + 127) / 254;
}

static void describe(png_structp png, png_infop info, const Picture *picture,
                     const Palette *palette)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, picture->width, picture->height, 8,
                 !picture->true_color   ? PNG_COLOR_TYPE_PALETTE
                 : picture->transparent ? PNG_COLOR_TYPE_RGBA
                                        : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Always in full: an index past a short palette must be black, not an invalid PNG. */
    if (!picture->true_color)
        png_set_PLTE(png, info, (png_const_colorp)palette->colors, PALETTE_SIZE);
    if (picture->transparent && !picture->true_color)
        png_set_tRNS(png, info, (const png_byte[]){0}, 1, NULL);
    if (picture->dpi[0] > 0)
        png_set_pHYs(png, info, dots_per_metre(picture->dpi[0]), dots_per_metre(picture->dpi[1]),
                     PNG_RESOLUTION_METER);
}

static bool write_header(Encoding *encoding, const Palette *palette)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, encoding, on_png_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (info == NULL) {
        png_destroy_write_struct(&png, &info);
        return FAIL(encoding->error, ENOMEM, "not enough memory to write a PNG");
    }
    if (setjmp(png_jmpbuf(png)) != 0) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_set_write_fn(png, encoding, on_png_write, NULL);
    describe(png, info, encoding->picture, palette);
    png_write_info(png, info);
    png_destroy_write_struct(&png, &info);
    return true;
}

/* Chunks are written in place: png_write_chunk would add a copy and zlib's slower CRC. */
static uint8_t *chunk_body(const Encoding *encoding)
{
    return encoding->file->bytes + encoding->filled + CHUNK_HEAD;
}

static void finish_chunk(Encoding *encoding, const char type[4], size_t size)
{
    uint8_t *body = chunk_body(encoding);
    png_save_uint_32(body - CHUNK_HEAD, (png_uint_32)size);
    memcpy(body - 4, type, 4);
    png_save_uint_32(body + size, libdeflate_crc32(0, body - 4, 4 + size));
    encoding->filled += CHUNK_OVERHEAD + size;
}

/* The zeros that are left say: loop for ever; each frame is whole, and replaces the one before. */
static void write_frame_control(Encoding *encoding, uint32_t frame)
{
    const Picture *picture = encoding->picture;
    if (frame == 0) {
        png_save_uint_32(memset(chunk_body(encoding), 0, ANIMATION_CONTROL_SIZE), picture->frames);
        finish_chunk(encoding, "acTL", ANIMATION_CONTROL_SIZE);
    }
    uint8_t *body = memset(chunk_body(encoding), 0, FRAME_CONTROL_SIZE);
    png_save_uint_32(body, encoding->sequence_number++);
    png_save_uint_32(body + 4, picture->width);
    png_save_uint_32(body + 8, picture->height);
    png_save_uint_16(body + 20, picture->milliseconds);
    png_save_uint_16(body + 22, 1000);
    finish_chunk(encoding, "fcTL", FRAME_CONTROL_SIZE);
}

static bool write_pixels(Encoding *encoding, uint32_t frame)
{
    uint8_t *body = chunk_body(encoding);
    size_t size = 0;
    if (frame > 0) {
        png_save_uint_32(body, encoding->sequence_number++);
        size = SEQUENCE_NUMBER_SIZE;
    }
    const Blob *scanlines = encoding->scanlines;
    const size_t stream =
        encoding->cells != NULL
            ? cell_stream_write(encoding->picture, encoding->cells, scanlines, body + size)
            : deflater_write(scanlines, encoding->compress, body + size);
    finish_chunk(encoding, frame > 0 ? "fdAT" : "IDAT", size + stream);
    return stream > 0 || FAIL(encoding->error, ENOMEM, "not enough memory to compress a PNG");
}

Blob *png_file_encode(const Picture *picture, bool compress, RetroarcError *error)
{
    const size_t raw = scanline_size(picture) * picture->height;
    const bool is_planned = !compress && picture->painter->cells != NULL;
    g_autoptr(Blob) cells = is_planned ? picture->painter->cells(picture, error) : NULL;
    if (is_planned && cells == NULL)
        return NULL;
    const size_t most =
        framing_size(picture) + (is_planned ? cell_stream_bound(picture)
                                            : frame_count(picture) * deflater_bound(raw, compress));
    /* A stored still is drawn in the end of its own file, which halves the memory that it takes. */
    const bool is_in_place = !compress && !is_planned && picture->frames == 0;
    g_autoptr(Blob) room = blob_new(is_in_place ? 1 : raw, error);
    g_autoptr(Blob) file = room != NULL ? blob_new(most, error) : NULL;
    if (file == NULL)
        return NULL;
    Blob *scanlines =
        &(Blob){.size = raw, .bytes = is_in_place ? file->bytes + most - raw : room->bytes};
    memset(scanlines->bytes, 0, raw);
    Canvas canvas = {scanlines->bytes + 1, scanline_size(picture), .channels = channels(picture)};
    Encoding encoding = {picture, compress, scanlines, file, .cells = cells, .error = error};
    for (; canvas.frame < frame_count(picture); canvas.frame++) {
        if (!picture->painter->draw(picture, &canvas, error) ||
            (canvas.frame == 0 && !write_header(&encoding, &canvas.palette)))
            return NULL;
        if (picture->frames > 0)
            write_frame_control(&encoding, canvas.frame);
        if (!write_pixels(&encoding, canvas.frame))
            return NULL;
    }
    finish_chunk(&encoding, "IEND", 0);
    blob_shrink(file, encoding.filled);
    return g_steal_pointer(&file);
}
