#include "formats/sheets/sprite.h"

static bool load_grey([[maybe_unused]] const void *subject, Palette *palette,
                      [[maybe_unused]] RetroarcError *error)
{
    palette->count = PALETTE_SIZE;
    for (int i = 0; i < PALETTE_SIZE; i++)
        memset(palette->colors[i], i, sizeof palette->colors[i]);
    return true;
}

Colors colors_grey(void)
{
    return (Colors){.load = load_grey, .origin = "grey ramp", .reason = "no palette was found"};
}

Sprite *sprite_new(const Source *source, Colors colors)
{
    Sprite *sprite = g_new(Sprite, 1);
    *sprite = (Sprite){.source = source,
                       .colors = colors,
                       .frames = g_array_new(FALSE, FALSE, sizeof(Frame)),
                       .sequences = g_array_new(FALSE, FALSE, sizeof(Sequence))};
    return sprite;
}

void sprite_free(void *pointer)
{
    Sprite *sprite = pointer;
    if (sprite == nullptr)
        return;
    for (size_t i = 0; i < sprite->frames->len; i++)
        g_free(sprite_frame(sprite, i)->file_name);
    for (size_t i = 0; i < sprite->sequences->len; i++) {
        g_free(sprite_sequence(sprite, i)->name);
        g_array_unref(sprite_sequence(sprite, i)->frames);
    }
    g_array_unref(sprite->sequences);
    g_array_unref(sprite->frames);
    g_free(sprite->boxes);
    g_free(sprite->stem);
    g_free(sprite);
}

Frame *sprite_add_frame(Sprite *sprite, char *file_name, uint64_t pixel_offset, uint32_t width,
                        uint32_t height, bool transparent)
{
    Frame frame = {file_name, pixel_offset, {0, 0, width, height}, .transparent = transparent};
    g_array_append_val(sprite->frames, frame);
    return sprite_frame(sprite, sprite->frames->len - 1);
}

static int compare_numbers(const void *number, const void *frame)
{
    const uint32_t own = ((const Frame *)frame)->number;
    return (*(const uint32_t *)number > own) - (*(const uint32_t *)number < own);
}

uint32_t sprite_find_frame(const Sprite *sprite, uint32_t number)
{
    const Frame *found = sprite->frames->len > 0
                             ? bsearch(&number, sprite->frames->data, sprite->frames->len,
                                       sizeof(Frame), compare_numbers)
                             : nullptr;
    return found != nullptr ? (uint32_t)(found - sprite_frame(sprite, 0)) : NO_FRAME;
}

uint32_t sprite_add_sequence(Sprite *sprite, char *name, const uint32_t *frames, size_t count)
{
    const Sequence sequence = {
        name, g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *frames), frames, (guint)count)};
    g_array_append_val(sprite->sequences, sequence);
    return sprite->sequences->len - 1;
}

void sprite_add_whole_sequence(Sprite *sprite)
{
    g_autofree uint32_t *frames = g_new(uint32_t, sprite->frames->len);
    for (uint32_t i = 0; i < sprite->frames->len; i++)
        frames[i] = i;
    sprite_add_sequence(sprite, g_strdup("all"), frames, sprite->frames->len);
}

static bool load_colors(const Colors *colors, Canvas *canvas, RetroarcError *error)
{
    if (colors->palette == nullptr)
        return colors->load(colors->subject, &canvas->palette, error);
    canvas->palette = *colors->palette;
    return true;
}

static bool draw_frame(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Sprite *sprite = picture->subject;
    const Colors *colors =
        sprite->frame_colors != nullptr ? &sprite->frame_colors[picture->item] : &sprite->colors;
    return load_colors(colors, canvas, error) &&
           canvas_read(canvas, (Rect){0, 0, picture->width, picture->height}, sprite->source,
                       sprite_frame(sprite, picture->item)->pixel_offset, error);
}

Picture frame_picture(const Sprite *sprite, uint32_t index)
{
    static const Painter PAINTER = {.draw = draw_frame};
    const Frame *frame = sprite_frame(sprite, index);
    return (Picture){.painter = &PAINTER,
                     .failure = frame->failure != nullptr ? frame->failure : sprite->colors.failure,
                     .subject = sprite,
                     .item = index,
                     .width = frame->place.width,
                     .height = frame->place.height,
                     .transparent = frame->transparent};
}

static int color_distance(const uint8_t a[3], const uint8_t b[3])
{
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]);
}

static uint8_t nearest_to_zero(const Palette *palette)
{
    const uint8_t (*colors)[3] = palette->colors;
    size_t nearest = 1;
    for (size_t i = 2; i < PALETTE_SIZE; i++)
        if (color_distance(colors[i], colors[0]) < color_distance(colors[nearest], colors[0]))
            nearest = i;
    return (uint8_t)nearest;
}

/*
 * Index 0 is transparent all over a sheet, so opaque frames need another index for that colour: a
 * twin in the palette (the built-in ones have one), else an unused index, else the nearest colour.
 */
static uint8_t choose_opaque_zero(const Picture *picture, Canvas *canvas)
{
    Palette *palette = &canvas->palette;
    if (color_distance(palette->colors[nearest_to_zero(palette)], palette->colors[0]) == 0)
        return nearest_to_zero(palette);
    bool used[PALETTE_SIZE] = {false};
    for (size_t y = 0; y < picture->height; y++)
        for (size_t x = 0; x < picture->width; x++)
            used[*canvas_at(canvas, x, y)] = true;
    for (size_t i = 1; i < PALETTE_SIZE; i++) {
        if (!used[i]) {
            memcpy(palette->colors[i], palette->colors[0], sizeof palette->colors[0]);
            return (uint8_t)i;
        }
    }
    return nearest_to_zero(palette);
}

static void replace_zeros(Canvas *canvas, Rect rect, uint8_t index)
{
    for (size_t y = 0; y < rect.height; y++) {
        uint8_t *row = canvas_at(canvas, rect.x, rect.y + y);
        for (size_t x = 0; x < rect.width; x++)
            row[x] = row[x] != 0 ? row[x] : index;
    }
}

bool sprite_draw(const Sprite *sprite, const Frame *frames, size_t count, const Picture *picture,
                 Canvas *canvas, RetroarcError *error)
{
    if (!load_colors(&sprite->colors, canvas, error))
        return false;
    for (const Frame *frame = frames; frame < frames + count; frame++) {
        if (frame->failure != nullptr)
            return FAIL_WITH(error, frame->failure);
        if (!canvas_read(canvas, frame->place, sprite->source, frame->pixel_offset, error))
            return false;
    }
    uint8_t opaque_zero = 0;
    for (const Frame *frame = frames; frame < frames + count; frame++) {
        if (frame->transparent || !picture->transparent)
            continue;
        if (opaque_zero == 0)
            opaque_zero = choose_opaque_zero(picture, canvas);
        replace_zeros(canvas, frame->place, opaque_zero);
    }
    return true;
}

static bool draw_in_own_colors(const Sprite *sprite, uint32_t index, Canvas *sheet,
                               RetroarcError *error)
{
    const Picture picture = frame_picture(sprite, index);
    const Rect place = sprite_frame(sprite, index)->place;
    g_autoptr(Blob) indices = blob_new((size_t)place.width * place.height, error);
    if (indices == nullptr)
        return false;
    Canvas frame = {indices->bytes, place.width, .channels = 1};
    if (!draw_frame(&picture, &frame, error))
        return false;
    for (size_t y = 0; y < place.height; y++) {
        uint8_t *pixel = canvas_at(sheet, place.x, place.y + y);
        const uint8_t *row = canvas_at(&frame, 0, y);
        for (size_t x = 0; x < place.width; x++, pixel += sheet->channels) {
            if (row[x] != 0) {
                memcpy(pixel, frame.palette.colors[row[x]], 3);
                pixel[3] = UINT8_MAX;
            }
        }
    }
    return true;
}

static bool draw_sheet(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Sprite *sprite = picture->subject;
    for (uint32_t i = 0; picture->true_color && i < sprite->frames->len; i++)
        if (!draw_in_own_colors(sprite, i, canvas, error))
            return false;
    if (picture->true_color)
        return true;
    return sprite_draw(sprite, sprite_frame(sprite, 0), sprite->frames->len, picture, canvas,
                       error);
}

Picture sheet_picture(const Sprite *sprite)
{
    static const Painter PAINTER = {.draw = draw_sheet};
    return (Picture){.painter = &PAINTER,
                     .failure =
                         sprite->failure != nullptr ? sprite->failure : sprite->colors.failure,
                     .subject = sprite,
                     .width = sprite->sheet_width,
                     .height = sprite->sheet_height,
                     .true_color = sprite->frame_colors != nullptr,
                     .transparent = true};
}

const Colors *picture_borrowed_colors(const Picture *picture)
{
    const Sprite *sprite = picture->subject;
    if (picture->painter->draw == draw_frame && sprite->frame_colors != nullptr)
        return &sprite->frame_colors[picture->item];
    return picture->painter->draw == draw_sheet ? &sprite->colors : nullptr;
}
