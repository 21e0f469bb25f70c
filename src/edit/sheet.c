/* An edited sheet, as edits of its frames. */
#include "edit/job.h"

#include "base/cursor.h"

enum { CHANNELS = 4 };

static uint8_t *pixel_at(const Bitmap *bitmap, size_t x, size_t y)
{
    return bitmap->pixels->bytes + (y * bitmap->width + x) * CHANNELS;
}

/* Moves a part of the sheet into a bitmap of its own, and leaves it clear. */
static Bitmap cut_out(const Bitmap *sheet, Rect place)
{
    const size_t row = (size_t)place.width * CHANNELS;
    GString *pixels = g_string_sized_new(row * place.height);
    for (size_t y = place.y; y < place.y + place.height; y++) {
        g_string_append_len(pixels, (const char *)pixel_at(sheet, place.x, y), (gssize)row);
        memset(pixel_at(sheet, place.x, y), 0, row);
    }
    return (Bitmap){place.width, place.height, blob_from_text(pixels)};
}

static void take_cell(EditJob *job, const Edit *edit, const Bitmap *cell, Meaning meaning,
                      Picture picture)
{
    const Edit part = {edit->path, edit->bytes, .meaning = meaning, .picture = picture,
                       .cell = cell};
    if (!job->archive->format->packer->take(job, &part))
        job_refuse(job, edit->path, "its frames cannot be put back");
}

/* Cells go on row by row after the last frame, also in rows that have been added. */
static void take_new_tiles(EditJob *job, const Edit *edit, const Bitmap *sheet)
{
    const Sprite *sprite = edit->picture.subject;
    Rect place = sprite_frame(sprite, 0)->place;
    const uint32_t columns = sheet->width / place.width;
    for (uint32_t id = sprite->frames->len; id < columns * (sheet->height / place.height); id++) {
        place.x = id % columns * place.width;
        place.y = id / columns * place.height;
        g_auto(Bitmap) cell = cut_out(sheet, place);
        if (!bytes_are_zero(cell.pixels->bytes, cell.pixels->size))
            take_cell(job, edit, &cell, (Meaning){MEANS_TILE, .id = id}, (Picture){0});
    }
}

static bool read_both(const Edit *edit, Bitmap *before, Bitmap *after, RetroarcError *error)
{
    g_autoptr(Blob) original = job_read(edit->node, error);
    if (original == NULL || !png_read_bitmap(original, before, error) ||
        !png_read_bitmap(edit->bytes, after, error))
        return false;
    const bool may_grow = edit->meaning.kind == MEANS_TILESET;
    return (after->width == before->width &&
            (may_grow ? after->height >= before->height : after->height == before->height)) ||
           FAIL(error, EINVAL, "it is %ux%u, but the game's is %ux%u%s", after->width,
                after->height, before->width, before->height,
                may_grow ? ", and can only grow downward" : "");
}

void job_take_sheet(EditJob *job, const Edit *edit)
{
    const Sprite *sprite = edit->picture.subject;
    RetroarcError error;
    g_auto(Bitmap) before = {0};
    g_auto(Bitmap) after = {0};
    if (!read_both(edit, &before, &after, &error)) {
        job_refuse(job, edit->path, "%s", error.message);
        return;
    }
    for (uint32_t i = 0; i < sprite->frames->len; i++) {
        const Frame *frame = sprite_frame(sprite, i);
        g_auto(Bitmap) old = cut_out(&before, frame->place);
        g_auto(Bitmap) cell = cut_out(&after, frame->place);
        if (memcmp(old.pixels->bytes, cell.pixels->bytes, cell.pixels->size) != 0)
            take_cell(job, edit, &cell, (Meaning){MEANS_FRAME, sprite->id, frame->number},
                      frame_picture(sprite, i));
    }
    if (edit->meaning.kind == MEANS_TILESET)
        take_new_tiles(job, edit, &after);
    for (size_t i = 0; i < after.pixels->size / CHANNELS; i++) {
        if (after.pixels->bytes[i * CHANNELS + 3] != 0) {
            job_refuse(job, edit->path,
                       "the pixel at %zu,%zu is in no frame, and must stay transparent",
                       i % after.width, i / after.width);
            return;
        }
    }
}
