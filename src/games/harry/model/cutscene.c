#include "games/harry/model/cutscene.h"

#include "base/cursor.h"
#include "base/limits.h"

enum {
    DELTA_RECORD_SIZE = 6,
    LONGEST_RUN = UINT8_MAX + 1,
    FRAME_MILLISECONDS = 128 /* nine of the screen's refreshes */
};

/* Moves on by `count` pixels. There are many short runs, and a division for each would be slow. */
static void advance(size_t *x, size_t *y, size_t count, size_t width)
{
    for (*x += count; *x >= width; *x -= width)
        ++*y;
}

/* Makes `frame` from the one before it. With `canvas` nullptr it only checks the delta. */
static bool apply_delta(const Cutscene *cutscene, uint32_t frame, Canvas *canvas,
                        RetroarcError *error)
{
    const Pcx *first = &cutscene->first;
    const Span span = cutscene->deltas[frame - 1];
    if (source_clip(first->source, span).size < span.size)
        return FAIL(error, EINVAL, "frame %u lies past the end of the cutscene", frame);
    g_autoptr(Blob) delta = source_load(first->source, span, error);
    size_t x = 0;
    size_t y = 0;
    for (size_t at = 0; delta != nullptr && at + 1 < delta->size;) {
        size_t count = (size_t)delta->bytes[at + 1] + 1;
        advance(&x, &y, delta->bytes[at], first->width);
        at += 2;
        if (at + count > delta->size ||
            y * first->width + x + count > (size_t)first->width * first->height)
            return FAIL(error, EINVAL, "frame %u has a run that does not fit, at its byte %zu",
                        frame, at - 2);
        while (count > 0) {
            const size_t in_row = MIN(count, first->width - x);
            if (canvas != nullptr)
                memcpy(canvas_at(canvas, x, y), delta->bytes + at, in_row);
            count -= in_row;
            advance(&x, &y, in_row, first->width);
            at += in_row;
        }
    }
    return delta != nullptr;
}

bool cutscene_parse(const Source *source, Cutscene *cutscene, RetroarcError *error)
{
    uint8_t table[1 + UINT8_MAX * DELTA_RECORD_SIZE + 4];
    cutscene->frames = 0;
    if (!source_peek(source, source_whole(source), table, sizeof table, error))
        return false;
    Cursor cursor = cursor_over(table + 1, sizeof table - 1, 1);
    for (size_t i = 0; i < table[0]; i++) {
        cutscene->deltas[i].offset = cursor_u32(&cursor);
        cutscene->deltas[i].size = cursor_u16(&cursor);
    }
    const uint32_t picture_size = cursor_u32(&cursor);
    if (!pcx_parse(source, (Span){cursor_offset(&cursor), picture_size}, &cutscene->first, error))
        return false;
    const Pcx *first = &cutscene->first;
    cutscene->frames = 1;
    if ((uint64_t)first->width * first->height * (table[0] + 1U) > LIMIT_PIXELS)
        return FAIL(
            error, EINVAL,
            "its %d frames of %ux%u are past the limit of %d pixels, so it has only the first",
            table[0] + 1, first->width, first->height, LIMIT_PIXELS);
    for (; cutscene->frames <= table[0]; cutscene->frames++)
        if (!apply_delta(cutscene, cutscene->frames, nullptr, error))
            return false;
    return true;
}

/* The canvas holds the frame before its own. */
static bool play_frame(const Cutscene *cutscene, Canvas *canvas, RetroarcError *error)
{
    return canvas->frame == 0 ? pcx_draw(&cutscene->first, canvas, error)
                              : apply_delta(cutscene, canvas->frame, canvas, error);
}

/* Called with the playhead's lock. */
static bool move_playhead(const Cutscene *cutscene, uint32_t frame, RetroarcError *error)
{
    Playhead *playhead = cutscene->playhead;
    const Pcx *first = &cutscene->first;
    const bool goes_on = playhead->cutscene == cutscene && playhead->frame <= frame;
    playhead->cutscene = nullptr;
    if (!goes_on) {
        blob_unref(playhead->pixels);
        playhead->pixels = blob_new((size_t)first->width * first->height, error);
    }
    if (playhead->pixels == nullptr)
        return false;
    Canvas canvas = {playhead->pixels->bytes, first->width, .channels = 1};
    for (canvas.frame = goes_on ? playhead->frame + 1 : 0; canvas.frame <= frame; canvas.frame++)
        if (!play_frame(cutscene, &canvas, error))
            return false;
    playhead->cutscene = cutscene;
    playhead->frame = frame;
    return true;
}

static bool draw_still(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Cutscene *cutscene = picture->subject;
    Playhead *playhead = cutscene->playhead;
    pthread_mutex_lock(&playhead->lock);
    const bool played = move_playhead(cutscene, picture->item, error);
    for (size_t y = 0; played && y < picture->height; y++)
        memcpy(canvas_at(canvas, 0, y), playhead->pixels->bytes + y * picture->width,
               picture->width);
    pthread_mutex_unlock(&playhead->lock);
    canvas->palette = cutscene->first.palette;
    return played;
}

Picture cutscene_frame(const Cutscene *cutscene, uint32_t frame)
{
    static const Painter PAINTER = {.draw = draw_still};
    return (Picture){&PAINTER, .subject = cutscene, .item = frame, .width = cutscene->first.width,
                     .height = cutscene->first.height};
}

static bool draw_moving(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    return play_frame(picture->subject, canvas, error);
}

Picture cutscene_animation(const Cutscene *cutscene)
{
    static const Painter PAINTER = {.draw = draw_moving};
    Picture picture = cutscene_frame(cutscene, 0);
    picture.painter = &PAINTER;
    picture.frames = (uint16_t)cutscene->frames;
    picture.milliseconds = FRAME_MILLISECONDS;
    return picture;
}

/* Like the game's own deltas, it goes on to the last pixel. */
static void append_delta(GString *out, const uint8_t *before, const uint8_t *after, size_t size)
{
    for (size_t at = 0; at < size;) {
        size_t skip = 0;
        while (skip < UINT8_MAX && at + skip + 1 < size && before[at + skip] == after[at + skip])
            skip++;
        at += skip;
        /* A new run costs two bytes, so this one goes on over gaps that are no longer. */
        size_t count = 1;
        for (size_t next = 1; next < LONGEST_RUN && next <= count + 2 && at + next < size; next++)
            if (before[at + next] != after[at + next])
                count = next + 1;
        g_string_append_c(g_string_append_c(out, (char)skip), (char)(count - 1));
        g_string_append_len(out, (const char *)after + at, (gssize)count);
        at += count;
    }
}

static void append_span(GString *out, const Blob *file, uint64_t start, uint64_t end)
{
    g_string_append_len(out, (const char *)file->bytes + start, (gssize)(end - start));
}

Blob *cutscene_write(const Cutscene *cutscene, uint32_t frame, const Blob *repainted,
                     RetroarcError *error)
{
    const Pcx *first = &cutscene->first;
    const size_t size = (size_t)first->width * first->height;
    const size_t picture_start = 1 + (cutscene->frames - 1) * DELTA_RECORD_SIZE + sizeof(uint32_t);
    g_autoptr(Blob) file = source_load(first->source, source_whole(first->source), error);
    g_autofree uint8_t *played = g_malloc(size);
    g_autofree uint8_t *before = g_malloc(size);
    g_autoptr(GString) table =
        g_string_append_c(g_string_new(nullptr), (char)(cutscene->frames - 1));
    g_autoptr(GString) body = g_string_new(nullptr);
    size_t picture_size = 0;
    Canvas canvas = {played, first->width, .channels = 1};
    for (; canvas.frame < cutscene->frames; canvas.frame++) {
        if (file == nullptr || !play_frame(cutscene, &canvas, error))
            return nullptr;
        const uint8_t *pixels = canvas.frame == frame ? repainted->bytes : played;
        const size_t start = body->len;
        if (canvas.frame == 0) {
            append_span(body, file, picture_start, first->runs.offset);
            pcx_append_runs(body, first, pixels);
            append_span(body, file, span_end(first->runs),
                        picture_start + little_u32(file->bytes + picture_start - sizeof(uint32_t)));
            picture_size = body->len;
        } else {
            append_delta(body, before, pixels, size);
            append_u16(append_u32(table, (uint32_t)(picture_start + start)),
                       (unsigned)(body->len - start));
        }
        if (canvas.frame > 0 && body->len - start > UINT16_MAX) {
            error_format(error, EINVAL, "frame %u differs too much from the one before it",
                         canvas.frame);
            return nullptr;
        }
        memcpy(before, pixels, size);
    }
    g_string_append_len(append_u32(table, (uint32_t)picture_size), body->str, (gssize)body->len);
    return blob_from_text(g_steal_pointer(&table));
}
