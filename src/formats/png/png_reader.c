#include "formats/png/png_reader.h"

#include "base/cursor.h"
#include "base/limits.h"

#include <png.h>

static void on_png_read(png_structp png, png_bytep bytes, size_t size)
{
    const uint8_t *taken = cursor_take(png_get_io_ptr(png), size);
    if (taken == nullptr)
        png_error(png, "it is cut short");
    else
        memcpy(bytes, taken, size);
}

static void on_png_error(png_structp png, png_const_charp message)
{
    error_format(png_get_error_ptr(png), EINVAL, "cannot read it as a PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning([[maybe_unused]] png_structp png,
                           [[maybe_unused]] png_const_charp message)
{
}

/* Gamma and colour profiles are left alone: the numbers are what must match the game's palette. */
static void read_pixels(png_structp png, png_infop info, Bitmap *bitmap)
{
    png_set_user_limits(png, LIMIT_PIXELS, LIMIT_PIXELS);
    png_read_info(png, info);
    bitmap->width = png_get_image_width(png, info);
    bitmap->height = png_get_image_height(png, info);
    if ((uint64_t)bitmap->width * bitmap->height > LIMIT_PIXELS)
        png_error(png, "it is past the limit on pixels");
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_size = (size_t)bitmap->width * 4;
    bitmap->pixels = blob_new(row_size * bitmap->height, png_get_error_ptr(png));
    if (bitmap->pixels == nullptr)
        png_longjmp(png, 1);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < bitmap->height; y++)
            png_read_row(png, bitmap->pixels->bytes + y * row_size, nullptr);
    png_read_end(png, nullptr);
    for (size_t at = 0; at < bitmap->pixels->size; at += 4)
        if (bitmap->pixels->bytes[at + 3] == 0)
            memset(bitmap->pixels->bytes + at, 0, 3);
}

bool png_read_bitmap(const Blob *file, Bitmap *bitmap, RetroarcError *error)
{
    *bitmap = (Bitmap){};
    Cursor cursor = cursor_over(file->bytes, file->size, 0);
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (info == nullptr) {
        png_destroy_read_struct(&png, nullptr, nullptr);
        return FAIL(error, ENOMEM, "not enough memory to read a PNG");
    }
    if (setjmp(png_jmpbuf(png)) != 0) {
        png_destroy_read_struct(&png, &info, nullptr);
        return false;
    }
    png_set_read_fn(png, &cursor, on_png_read);
    read_pixels(png, info, bitmap);
    png_destroy_read_struct(&png, &info, nullptr);
    return true;
}

Blob *png_read_indices(const Blob *file, RetroarcError *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t colors[4 * PALETTE_SIZE];
    png_image_begin_read_from_memory(&image, file->bytes, file->size);
    image.format = PNG_FORMAT_RGBA_COLORMAP;
    g_autoptr(Blob) indices = blob_new((size_t)image.width * image.height, error);
    const bool is_read =
        indices != nullptr && (png_image_finish_read(&image, nullptr, indices->bytes, 0, colors) ||
                               FAIL(error, EINVAL, "%s", image.message));
    png_image_free(&image);
    return is_read ? g_steal_pointer(&indices) : nullptr;
}

void bitmap_clear(Bitmap *bitmap)
{
    g_clear_pointer(&bitmap->pixels, blob_unref);
}
