#include "formats/png/png_chunks.h"

#include <libdeflate.h>
#include <png.h>

enum { IHDR_SIZE = 13, TRNS_SIZE = 1, PHYS_SIZE = 9 };

size_t chunks_header_size(const Picture *picture)
{
    size_t size = PNG_SIGNATURE_SIZE + CHUNK_OVERHEAD + IHDR_SIZE;
    if (!picture->true_color)
        size += CHUNK_OVERHEAD + 3 * PALETTE_SIZE;
    if (picture->transparent && !picture->true_color)
        size += CHUNK_OVERHEAD + TRNS_SIZE;
    if (picture->dpi[0] > 0)
        size += CHUNK_OVERHEAD + PHYS_SIZE;
    return size;
}

static void on_png_write(png_structp png, png_bytep bytes, size_t size)
{
    uint8_t **out = png_get_io_ptr(png);
    *out = mempcpy(*out, bytes, size);
}

static void on_png_error(png_structp png, png_const_charp message)
{
    error_format(png_get_error_ptr(png), EIO, "cannot write a PNG: %s", message);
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
        png_set_tRNS(png, info, (const png_byte[]){0}, 1, nullptr);
    if (picture->dpi[0] > 0)
        png_set_pHYs(png, info, dots_per_metre(picture->dpi[0]), dots_per_metre(picture->dpi[1]),
                     PNG_RESOLUTION_METER);
}

uint8_t *chunks_write_header(uint8_t *out, const Picture *picture, const Palette *palette,
                             RetroarcError *error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, nullptr);
    png_infop info = png_create_info_struct(png);
    if (info == nullptr) {
        png_destroy_write_struct(&png, &info);
        error_format(error, ENOMEM, "not enough memory to write a PNG");
        return nullptr;
    }
    if (setjmp(png_jmpbuf(png)) != 0) {
        png_destroy_write_struct(&png, &info);
        return nullptr;
    }
    png_set_write_fn(png, &out, on_png_write, nullptr);
    describe(png, info, picture, palette);
    png_write_info(png, info);
    png_destroy_write_struct(&png, &info);
    return out;
}

/* png_write_chunk would add a copy, and zlib's slower CRC. */
uint8_t *chunk_wrap(uint8_t *out, const char type[4], uint8_t *body_end)
{
    const size_t size = (size_t)(body_end - out) - CHUNK_HEAD;
    png_save_uint_32(out, (png_uint_32)size);
    memcpy(out + 4, type, 4);
    png_save_uint_32(body_end, libdeflate_crc32(0, out + 4, 4 + size));
    return body_end + 4;
}

uint8_t *chunks_write_end(uint8_t *out)
{
    return chunk_wrap(out, "IEND", out + CHUNK_HEAD);
}
