#include "games/zombie/spr.h"

#include "base/cursor.h"
#include "base/limits.h"
#include "base/text.h"

#include <inttypes.h>

enum { COUNT_SIZE = 2, FRAME_HEADER_SIZE = 8 };

typedef struct {
    GArray *frames;
    uint64_t stop;  /* just past the last whole frame */
    bool fits;      /* too little is left for another frame */
    bool abandoned; /* for the reason in `error` */
    RetroarcError error;
} FrameWalk;

bool spr_identify(const char *name)
{
    return text_has_extension(name, ".spr");
}

static bool take_frames(const Source *source, uint64_t end, size_t *budget, FrameWalk *walk)
{
    while (walk->stop + FRAME_HEADER_SIZE <= end) {
        uint8_t header[FRAME_HEADER_SIZE];
        if (walk->frames->len == LIMIT_FRAMES_PER_SPRITE)
            return FAIL(&walk->error, EFBIG, "the sprite has more than the limit of %d frames",
                        LIMIT_FRAMES_PER_SPRITE);
        if (*budget == 0)
            return FAIL(&walk->error, EFBIG, "the archive has more than the limit of %d frames",
                        LIMIT_FRAMES_PER_ARCHIVE);
        if (!source_read(source, walk->stop, header, sizeof header, &walk->error))
            return false;
        SprFrame frame = {walk->stop + sizeof header, little_u16(header + 4),
                          little_u16(header + 6)};
        uint64_t frame_end = frame.pixel_offset + (uint64_t)frame.width * frame.height;
        if (frame_end > end)
            return true;
        g_array_append_val(walk->frames, frame);
        walk->stop = frame_end;
        (*budget)--;
    }
    walk->fits = true;
    return true;
}

static void walk_frames(const Source *source, Span span, uint64_t skip, size_t *budget,
                        FrameWalk *walk)
{
    *walk = (FrameWalk){.frames = g_array_new(FALSE, FALSE, sizeof(SprFrame)),
                        .stop = span.offset + skip};
    walk->abandoned = !take_frames(source, span_end(span), budget, walk);
}

GArray *spr_read(const Source *source, const Entry *entry, size_t *frame_budget, Problems *problems,
                 const char **failure)
{
    FrameWalk counted;
    walk_frames(source, entry->span, COUNT_SIZE, frame_budget, &counted);
    if (counted.fits)
        return counted.frames;
    if (counted.abandoned && counted.error.code == EFBIG) {
        problems_add(problems, entry->name, counted.stop, "%s", counted.error.message);
        return g_array_set_size(counted.frames, 0);
    }

    FrameWalk bare;
    walk_frames(source, entry->span, 0, frame_budget, &bare);
    g_array_unref(bare.fits ? counted.frames : bare.frames);
    if (bare.fits)
        return bare.frames;
    if (counted.abandoned || (bare.abandoned && bare.error.code != EFBIG)) {
        const RetroarcError *error = counted.abandoned ? &counted.error : &bare.error;
        problems_add_failure(problems, error);
        *failure = g_intern_string(error->message);
        /* Only the walk that got further can be the right one. */
        return counted.stop >= bare.stop ? counted.frames : g_array_set_size(counted.frames, 0);
    }
    problems_add(entry_problems(entry, problems), entry->name, counted.stop,
                 "frame %u needs more than the %" PRIu64 " bytes that are left",
                 counted.frames->len, span_end(entry->span) - counted.stop);
    return counted.frames;
}
