/* Zombie Wars sprites: docs/formats/zombie-wars.md. */
#include "games/zombie/sb0.h"

#include "base/text.h"

enum { COUNT_SIZE = 2 };

bool spr_identify(const char *name)
{
    return text_has_extension(name, ".spr");
}

GArray *spr_read(const Source *source, const Entry *entry, FrameBudget *frame_budget,
                 Problems *problems, const RetroarcError **failure)
{
    FrameScan counted;
    const uint64_t skip = MIN(COUNT_SIZE, entry->span.size);
    frame_scan(source, (Span){entry->span.offset + skip, entry->span.size - skip},
               FRAME_HEADER_LONG, frame_budget, &counted);
    if (counted.fits)
        return counted.frames;
    if (counted.abandoned && counted.error.code == EFBIG) {
        problems_add(problems, entry->name, counted.stop, "%s", counted.error.message);
        return g_array_set_size(counted.frames, 0);
    }

    FrameScan bare;
    frame_scan(source, entry->span, FRAME_HEADER_LONG, frame_budget, &bare);
    g_array_unref(bare.fits ? counted.frames : bare.frames);
    if (bare.fits)
        return bare.frames;
    if (counted.abandoned || (bare.abandoned && bare.error.code != EFBIG)) {
        const RetroarcError *error = counted.abandoned ? &counted.error : &bare.error;
        problems_add_failure(problems, error);
        *failure = error_keep(error);
        /* Only the scan that got further can be the right one. */
        return counted.stop >= bare.stop ? counted.frames : g_array_set_size(counted.frames, 0);
    }
    g_autofree char *shortfall = frame_scan_shortfall(&counted, span_end(entry->span));
    problems_add(entry_problems(entry, problems), entry->name, counted.stop, "%s", shortfall);
    return counted.frames;
}
