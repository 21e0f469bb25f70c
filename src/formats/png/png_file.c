/* An animation is an APNG: a PNG with three more kinds of chunk, which libpng does not know. */
#include "formats/png/png_file.h"

#include "formats/png/deflater.h"
#include "formats/png/png_chunks.h"

#include <png.h>

enum { ANIMATION_CONTROL_SIZE = 8, FRAME_CONTROL_SIZE = 26, SEQUENCE_NUMBER_SIZE = 4 };

typedef struct {
    const Picture *picture;
    bool compress;
    Blob scanlines;
    uint8_t *out;
    uint32_t sequence_number; /* of the next chunk of an animation */
} Encoding;

static size_t frame_count(const Picture *picture)
{
    return MAX(picture->frames, 1U);
}

/* Everything but the zlib streams. */
static size_t framing_size(const Picture *picture)
{
    const size_t data_and_end = (frame_count(picture) + 1) * CHUNK_OVERHEAD;
    const size_t for_each_frame = CHUNK_OVERHEAD + FRAME_CONTROL_SIZE + SEQUENCE_NUMBER_SIZE;
    const size_t animation = CHUNK_OVERHEAD + ANIMATION_CONTROL_SIZE +
                             picture->frames * for_each_frame - SEQUENCE_NUMBER_SIZE;
    return chunks_header_size(picture) + data_and_end + (picture->frames > 0 ? animation : 0);
}

size_t png_file_stored_size(const Picture *picture)
{
    return framing_size(picture) +
           frame_count(picture) * deflater_bound(picture_scanlines_size(picture), false);
}

bool png_file_planned_size(const Picture *picture, uint64_t *size, RetroarcError *error)
{
    g_auto(Cells) cells = {};
    if (!cells_open_keys(&cells, picture, error))
        return false;
    *size = framing_size(picture) + cell_stream_size(&cells);
    return true;
}

/* Ends the file at `out`, and gives back the room that is left. */
static Blob *finish_file(Blob *file, uint8_t *out)
{
    blob_shrink(file, (size_t)(chunks_write_end(out) - file->bytes));
    return blob_ref(file);
}

static Blob *encode_planned(const Picture *picture, RetroarcError *error)
{
    Palette palette;
    g_auto(Cells) cells = {};
    if (!cells_open(&cells, picture, &palette, error))
        return nullptr;
    g_autoptr(Blob) file = blob_new(framing_size(picture) + cell_stream_bound(picture), error);
    uint8_t *data =
        file != nullptr ? chunks_write_header(file->bytes, picture, &palette, error) : nullptr;
    uint8_t *end = data != nullptr ? cell_stream_write(data + CHUNK_HEAD, &cells, error) : nullptr;
    return end != nullptr ? finish_file(file, chunk_wrap(data, "IDAT", end)) : nullptr;
}

/* The zeros that are left say: loop for ever; each frame is whole, and replaces the one before. */
static void write_frame_control(Encoding *encoding, uint32_t frame)
{
    const Picture *picture = encoding->picture;
    if (frame == 0) {
        uint8_t *body = memset(encoding->out + CHUNK_HEAD, 0, ANIMATION_CONTROL_SIZE);
        png_save_uint_32(body, picture->frames);
        encoding->out = chunk_wrap(encoding->out, "acTL", body + ANIMATION_CONTROL_SIZE);
    }
    uint8_t *body = memset(encoding->out + CHUNK_HEAD, 0, FRAME_CONTROL_SIZE);
    png_save_uint_32(body, encoding->sequence_number++);
    png_save_uint_32(body + 4, picture->width);
    png_save_uint_32(body + 8, picture->height);
    png_save_uint_16(body + 20, picture->milliseconds);
    png_save_uint_16(body + 22, 1000);
    encoding->out = chunk_wrap(encoding->out, "fcTL", body + FRAME_CONTROL_SIZE);
}

static bool write_pixels(Encoding *encoding, uint32_t frame, RetroarcError *error)
{
    uint8_t *stream = encoding->out + CHUNK_HEAD;
    if (frame > 0) {
        png_save_uint_32(stream, encoding->sequence_number++);
        stream += SEQUENCE_NUMBER_SIZE;
    }
    uint8_t *end = deflater_write(stream, &encoding->scanlines, encoding->compress);
    if (end == nullptr)
        return FAIL(error, ENOMEM, "not enough memory to compress a PNG");
    encoding->out = chunk_wrap(encoding->out, frame > 0 ? "fdAT" : "IDAT", end);
    return true;
}

static bool write_frames(Encoding *encoding, RetroarcError *error)
{
    const Picture *picture = encoding->picture;
    Canvas canvas = canvas_on_scanlines(picture, encoding->scanlines.bytes);
    for (; canvas.frame < frame_count(picture); canvas.frame++) {
        if (!picture->painter->draw(picture, &canvas, error))
            return false;
        if (canvas.frame == 0)
            encoding->out = chunks_write_header(encoding->out, picture, &canvas.palette, error);
        if (encoding->out == nullptr)
            return false;
        if (picture->frames > 0)
            write_frame_control(encoding, canvas.frame);
        if (!write_pixels(encoding, canvas.frame, error))
            return false;
    }
    return true;
}

Blob *png_file_encode(const Picture *picture, bool compress, RetroarcError *error)
{
    if (!compress && picture->painter->cells != nullptr)
        return encode_planned(picture, error);
    const size_t raw = picture_scanlines_size(picture);
    g_autoptr(Blob) file = blob_new(
        framing_size(picture) + frame_count(picture) * deflater_bound(raw, compress), error);
    if (file == nullptr)
        return nullptr;
    /* A stored still is drawn in the end of its own file, which halves the memory that it takes. */
    const bool is_in_place = !compress && picture->frames == 0;
    g_autoptr(Blob) room = is_in_place ? blob_ref(file) : blob_new(raw, error);
    if (room == nullptr)
        return nullptr;
    const Blob scanlines = {.size = raw, .bytes = room->bytes + room->size - raw};
    Encoding encoding = {picture, compress, scanlines, .out = file->bytes};
    return write_frames(&encoding, error) ? finish_file(file, encoding.out) : nullptr;
}
