#include "io/holes.h"

/* The position of the first hole that ends after `offset`. */
static guint first_after(const GArray *spans, uint64_t offset)
{
    guint low = 0;
    for (guint high = spans->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (span_end(g_array_index(spans, Span, middle)) > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool holes_touch(const Holes *holes, Span span)
{
    if (holes->spans == nullptr || span.size == 0)
        return false;
    const guint at = first_after(holes->spans, span.offset);
    return at < holes->spans->len && g_array_index(holes->spans, Span, at).offset < span_end(span);
}

static void add_hole(Holes *holes, Span span, const RetroarcError *error)
{
    /* Whoever sees a passing error keeps nothing, so no other may hide it. */
    if (holes->spans == nullptr || error_is_passing(error))
        holes->error = *error;
    if (holes->spans == nullptr)
        holes->spans = g_array_new(FALSE, FALSE, sizeof(Span));
    guint at = first_after(holes->spans, span.offset);
    while (holes_touch(holes, span)) {
        const Span old = g_array_index(holes->spans, Span, at);
        const uint64_t start = MIN(old.offset, span.offset);
        span = (Span){start, MAX(span_end(old), span_end(span)) - start};
        g_array_remove_index(holes->spans, at);
    }
    g_array_insert_val(holes->spans, at, span);
}

void holes_read(Holes *holes, const Source *source, Span span, uint8_t *bytes)
{
    RetroarcError error = {};
    if (holes->spans != nullptr && error_is_passing(&holes->error))
        error = holes->error;
    else if (!holes_touch(holes, span) && source_peek(source, span, bytes, span.size, &error))
        return;
    if (error_is_passing(&error)) {
        memset(bytes, 0, span.size);
        add_hole(holes, span, &error);
        return;
    }
    for (uint64_t at = span.offset; at < span_end(span);) {
        const Span sector = {at, MIN(span_end(span) - at, SECTOR_SIZE - at % SECTOR_SIZE)};
        uint8_t *target = bytes + (at - span.offset);
        /* A bad sector is not asked for twice: each try can take a drive seconds. */
        if (holes_touch(holes, sector) ||
            !source_peek(source, sector, target, sector.size, &error)) {
            memset(target, 0, sector.size);
            add_hole(holes, sector, &error);
        }
        at = span_end(sector);
    }
}

void holes_clear(Holes *holes)
{
    g_clear_pointer(&holes->spans, g_array_unref);
}
