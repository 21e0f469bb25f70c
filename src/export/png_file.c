/*
 * libpng writes the header chunks. The pixel stream and its CRC come from libdeflate, which is
 * several times as fast as the zlib under libpng's row writer.
 */
#include "export/png_file.h"

#include <libdeflate.h>
#include <png.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_HEAD = 8,
    CHUNK_OVERHEAD = CHUNK_HEAD + 4,
    ZLIB_OVERHEAD = 6,
    STORED_BLOCK_OVERHEAD = 5,
    STORED_BLOCK_SIZE = 65535,
    COMPRESSION_LEVEL = 6,
};

typedef struct {
    Blob *file;
    size_t filled;
    RetroarcError *error;
} Output;

static size_t channels(const Picture *picture)
{
    return picture->true_color ? 3 : 1;
}

/* A filter byte, always 0, then the pixels. */
static size_t scanline_size(const Picture *picture)
{
    return 1 + picture->width * channels(picture);
}

/* Everything but the zlib stream. */
static size_t framing_size(const Picture *picture)
{
    size_t size = SIGNATURE_SIZE + (CHUNK_OVERHEAD + 13) + 2 * CHUNK_OVERHEAD; /* IHDR IDAT IEND */
    if (!picture->true_color)
        size += CHUNK_OVERHEAD + 3 * PALETTE_SIZE; /* PLTE */
    if (picture->transparent)
        size += CHUNK_OVERHEAD + 1; /* tRNS */
    if (picture->dpi[0] > 0)
        size += CHUNK_OVERHEAD + 9; /* pHYs */
    return size;
}

size_t png_file_stored_size(const Picture *picture)
{
    size_t raw = scanline_size(picture) * picture->height;
    size_t blocks = (raw + STORED_BLOCK_SIZE - 1) / STORED_BLOCK_SIZE;
    return framing_size(picture) + ZLIB_OVERHEAD + blocks * STORED_BLOCK_OVERHEAD + raw;
}

static void on_png_write(png_structp png, png_bytep bytes, size_t size)
{
    Output *output = png_get_io_ptr(png);
    if (size > output->file->size - output->filled)
        png_error(png, "more bytes than planned");
    memcpy(output->file->bytes + output->filled, bytes, size);
    output->filled += size;
}

static void on_png_error(png_structp png, png_const_charp message)
{
    Output *output = png_get_error_ptr(png);
    error_format(output->error, EIO, "cannot write a PNG: %s", message);
    png_longjmp(png, 1);
}

static png_uint_32 dots_per_metre(uint16_t dpi)
{
    return (dpi * 10000U + 127) / 254;
}

static void write_header(png_structp png, png_infop info, const Picture *picture,
                         const Palette *palette)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, picture->width, picture->height, 8,
                 picture->true_color ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Always in full: an index past a short palette must be black, not an invalid PNG. */
    if (!picture->true_color)
        png_set_PLTE(png, info, (png_const_colorp)palette->colors, PALETTE_SIZE);
    if (picture->transparent)
        png_set_tRNS(png, info, (const png_byte[]){0}, 1, NULL);
    if (picture->dpi[0] > 0)
        png_set_pHYs(png, info, dots_per_metre(picture->dpi[0]), dots_per_metre(picture->dpi[1]),
                     PNG_RESOLUTION_METER);
    png_write_info(png, info);
}

/* Compresses straight into the file: png_write_chunk would add a copy and zlib's slower CRC. */
static void write_pixels(png_structp png, struct libdeflate_compressor *compressor,
                         const Blob *scanlines)
{
    Output *output = png_get_io_ptr(png);
    uint8_t *chunk = output->file->bytes + output->filled;
    size_t room = output->file->size - output->filled - 2 * (size_t)CHUNK_OVERHEAD;
    size_t size = libdeflate_zlib_compress(compressor, scanlines->bytes, scanlines->size,
                                           chunk + CHUNK_HEAD, room);
    if (size == 0)
        png_error(png, "more pixel data than planned");
    png_save_uint_32(chunk, (png_uint_32)size);
    memcpy(chunk + 4, (const uint8_t[]){'I', 'D', 'A', 'T'}, 4);
    png_save_uint_32(chunk + CHUNK_HEAD + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    output->filled += CHUNK_OVERHEAD + size;
}

static bool write_chunks(Output *output, const Picture *picture, const Palette *palette,
                         struct libdeflate_compressor *compressor, const Blob *scanlines)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, output, on_png_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (info == NULL || compressor == NULL) {
        png_destroy_write_struct(&png, &info);
        return FAIL(output->error, ENOMEM, "not enough memory to write a PNG");
    }
    if (setjmp(png_jmpbuf(png)) != 0) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_set_write_fn(png, output, on_png_write, NULL);
    write_header(png, info, picture, palette);
    write_pixels(png, compressor, scanlines);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&png, &info);
    return true;
}

Blob *png_file_encode(const Picture *picture, bool compress, RetroarcError *error)
{
    g_autoptr(Blob) scanlines = blob_new(scanline_size(picture) * picture->height, error);
    if (scanlines == NULL)
        return NULL;
    memset(scanlines->bytes, 0, scanlines->size);
    Canvas canvas = {.pixels = scanlines->bytes + 1,
                     .stride = scanline_size(picture),
                     .channels = channels(picture)};
    if (!picture->painter->draw(picture, &canvas, error))
        return NULL;

    size_t most = framing_size(picture) + libdeflate_zlib_compress_bound(NULL, scanlines->size);
    g_autoptr(Blob) file = blob_new(most, error);
    if (file == NULL)
        return NULL;
    Output output = {.file = file, .error = error};
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(compress ? COMPRESSION_LEVEL : 0);
    bool written = write_chunks(&output, picture, &canvas.palette, compressor, scanlines);
    libdeflate_free_compressor(compressor);
    if (!written)
        return NULL;
    blob_shrink(file, output.filled);
    return g_steal_pointer(&file);
}
