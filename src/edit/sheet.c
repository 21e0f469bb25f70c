/* An edited sheet, as edits of its frames. */
#include "edit/job.h"

#include "base/cursor.h"

#include <libdeflate.h>

enum { CHANNELS = 4, DIGEST_SIZE = 12 /* hex digits: four of the frame's number, then its CRC */ };

static void append_digest(GString *out, uint32_t number, const Blob *pixels)
{
    g_string_append_printf(out, "%04x%08x", number & UINT16_MAX,
                           libdeflate_crc32(0, pixels->bytes, pixels->size));
}

json_t *sheet_digests(const Sprite *sprite)
{
    g_autoptr(GString) digests = g_string_new(nullptr);
    for (uint32_t i = 0; i < sprite->frames->len; i++) {
        const Picture frame = frame_picture(sprite, i);
        g_autoptr(Blob) pixels = picture_colors(&frame, &(RetroarcError){});
        if (pixels == nullptr)
            return json_null(); /* the sheet is then compared with the game's */
        append_digest(digests, sprite_frame(sprite, i)->number, pixels);
    }
    return json_string(digests->str);
}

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

/* Where a tileset has the cell `id`, which is as large as `any`. */
static Rect cell_place(const Bitmap *sheet, Rect any, uint32_t id)
{
    const uint32_t columns = sheet->width / any.width;
    return (Rect){id % columns * any.width, id / columns * any.height, any.width, any.height};
}

/* Cells go on row by row after the last frame, also in rows that have been added. */
static void take_new_tiles(EditJob *job, const Edit *edit, const Bitmap *sheet)
{
    const Sprite *sprite = edit->picture.subject;
    const Rect first = sprite_frame(sprite, 0)->place;
    for (uint32_t id = sprite->frames->len;
         id < sheet->width / first.width * (sheet->height / first.height); id++) {
        g_auto(Bitmap) cell = cut_out(sheet, cell_place(sheet, first, id));
        if (!bytes_are_zero(cell.pixels->bytes, cell.pixels->size))
            take_cell(job, edit, &cell, (Meaning){MEANS_TILE, .id = id}, (Picture){});
    }
}

static bool read_both(const Edit *edit, Bitmap *before, Bitmap *after, RetroarcError *error)
{
    g_autoptr(Blob) original = job_read(edit->node, error);
    if (original == nullptr || !png_read_bitmap(original, before, error) ||
        !png_read_bitmap(edit->bytes, after, error))
        return false;
    const bool may_grow = edit->meaning.kind == MEANS_TILESET;
    /* With a record, its cells are known even if the original's tileset has since been laid out
     * anew. */
    if (may_grow && json_is_string(edit->part_digests) &&
        after->width % sprite_frame(edit->picture.subject, 0)->place.width == 0)
        return true;
    return (after->width == before->width &&
            (may_grow ? after->height >= before->height : after->height == before->height)) ||
           FAIL(error, EINVAL, "it is %ux%u, but the game's is %ux%u%s", after->width,
                after->height, before->width, before->height,
                may_grow ? ", and can only grow downward" : "");
}

/* Whether `extract` wrote these pixels for the frame. */
static bool is_as_noted(const char *noted, const Frame *frame, const Bitmap *cell)
{
    g_autoptr(GString) digest = g_string_new(nullptr);
    append_digest(digest, frame->number, cell->pixels);
    return noted != nullptr && strncmp(noted, digest->str, DIGEST_SIZE) == 0;
}

/*
 * A frame that is still as `extract` wrote it is no edit. False if the edited sheet has lost the
 * frame's place, or had another frame there.
 */
static bool take_frame(EditJob *job, const Edit *edit, uint32_t index, const Bitmap *before,
                       const Bitmap *after)
{
    const Sprite *sprite = edit->picture.subject;
    const Frame *frame = sprite_frame(sprite, index);
    const char *digests = json_string_value(edit->part_digests);
    const bool is_noted = index < json_string_length(edit->part_digests) / DIGEST_SIZE;
    const Rect place =
        edit->meaning.kind == MEANS_TILESET ? cell_place(after, frame->place, index) : frame->place;
    if (place.y + place.height > after->height)
        return !is_noted;
    g_auto(Bitmap) old = cut_out(before, frame->place);
    g_auto(Bitmap) cell = cut_out(after, place);
    g_autofree char *number = g_strdup_printf("%04x", frame->number & UINT16_MAX);
    const char *noted = is_noted ? digests + (size_t)index * DIGEST_SIZE : nullptr;
    if (is_noted && !g_str_has_prefix(noted, number))
        return false;
    const bool is_as_written =
        is_noted ? is_as_noted(noted, frame, &cell)
                 : digests != nullptr && bytes_are_zero(cell.pixels->bytes, cell.pixels->size);
    if (is_as_written || blobs_equal(old.pixels, cell.pixels))
        return true;
    if (job->is_other_source && digests != nullptr && !is_as_noted(noted, frame, &old))
        job_say(job, RETROARC_ADVICE, "", "frame %u of %s " OVERWRITE_ADVICE, frame->number,
                edit->path);
    take_cell(job, edit, &cell, (Meaning){MEANS_FRAME, sprite->id, frame->number},
              frame_picture(sprite, index));
    return true;
}

void job_take_sheet(EditJob *job, const Edit *edit)
{
    const Sprite *sprite = edit->picture.subject;
    RetroarcError error;
    g_auto(Bitmap) before = {};
    g_auto(Bitmap) after = {};
    if (!read_both(edit, &before, &after, &error)) {
        job_refuse(job, edit->path, "%s", error.message);
        return;
    }
    for (uint32_t i = 0; i < sprite->frames->len; i++) {
        if (!take_frame(job, edit, i, &before, &after)) {
            job_refuse(job, edit->path,
                       "the original has other frames on this sheet than the file that it was made "
                       "from; edit the frames' own files");
            return;
        }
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
