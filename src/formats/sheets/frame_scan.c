#include "formats/sheets/frame_scan.h"

#include "base/cursor.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/sheets/sprite.h"

#include <inttypes.h>

static bool take_frames(const Source *source, uint64_t end, size_t header_size, FrameBudget *budget,
                        FrameScan *scan)
{
    while (scan->stop + header_size <= end) {
        uint8_t header[FRAME_HEADER_LONG];
        if (scan->frames->len == LIMIT_FRAMES_PER_SPRITE)
            return FAIL(&scan->error, EFBIG, "the sprite has more than the limit of %d frames",
                        LIMIT_FRAMES_PER_SPRITE);
        if (*budget <= 0)
            return FAIL(&scan->error, EFBIG, "the archive has more than the limit of %d frames",
                        LIMIT_FRAMES_PER_ARCHIVE);
        if (!source_read(source, scan->stop, header, header_size, &scan->error))
            return false;
        StoredFrame frame = {scan->stop + header_size,
                             little_u16(header + header_size - 4),
                             little_u16(header + header_size - 2),
                             {header[0], header[1], header[2], header[3]}};
        uint64_t frame_end = frame.pixel_offset + (uint64_t)frame.width * frame.height;
        if (frame_end > end)
            return true;
        g_array_append_val(scan->frames, frame);
        scan->stop = frame_end;
        (*budget)--;
    }
    scan->fits = true;
    return true;
}

void frame_scan(const Source *source, Span span, FrameHeader header, FrameBudget *budget,
                FrameScan *scan)
{
    *scan =
        (FrameScan){.frames = g_array_new(FALSE, FALSE, sizeof(StoredFrame)), .stop = span.offset};
    scan->abandoned = !take_frames(source, span_end(span), header, budget, scan);
}

char *frame_scan_shortfall(const FrameScan *scan, uint64_t end)
{
    return g_strdup_printf("frame %u needs more than the %" PRIu64 " bytes that are left",
                           scan->frames->len, end - scan->stop);
}

Blob *frame_replace(const Blob *file, const StoredFrame *frame, uint16_t width, uint16_t height,
                    const Blob *pixels)
{
    Blob *changed =
        blob_replacing(file, frame->pixel_offset, (size_t)frame->width * frame->height, pixels);
    const uint16_t sides[] = {GUINT16_TO_LE(width), GUINT16_TO_LE(height)};
    memcpy(changed->bytes + frame->pixel_offset - sizeof sides, sides, sizeof sides);
    return changed;
}

void sprite_add_stored_frames(Sprite *sprite, const GArray *frames, const char *name,
                              uint64_t offset, Problems *problems)
{
    const int digits = text_number_width(frames->len - 1, 3);
    for (unsigned i = 0; i < frames->len; i++) {
        const StoredFrame *stored = &g_array_index(frames, StoredFrame, i);
        uint64_t pixels = (uint64_t)stored->width * stored->height;
        if (pixels > LIMIT_PIXELS)
            problems_add(problems, name, stored->pixel_offset,
                         "frame %u is %ux%u, past the limit of %d pixels", i, stored->width,
                         stored->height, LIMIT_PIXELS);
        else if (pixels > 0)
            sprite_add_frame(sprite, g_strdup_printf("%0*u.png", digits, i), stored->pixel_offset,
                             stored->width, stored->height, true)
                ->number = i;
    }
    /* One name stands for the frames that a hole hides, so that a copy does not pass as whole. */
    if (sprite->failure != nullptr)
        sprite_add_frame(sprite, g_strdup_printf("%03u.png", frames->len), 0, 1, 1, true)->failure =
            sprite->failure;
    if (sprite->frames->len == 0)
        return;
    sprite_add_whole_sequence(sprite);
    if (!lay_out_in_rows(sprite))
        problems_add(problems, name, offset,
                     "its sheet would be past the limit of %d pixels, so it has only frames",
                     LIMIT_PIXELS);
}
