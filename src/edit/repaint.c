/* Turns an edited picture back into the game's pixels. */
#include "edit/job.h"

typedef struct {
    const Picture *original;
    const Repainting *rules;
    Canvas canvas;
} Painting;

static int choose_index(const Painting *painting, const uint8_t color[3])
{
    const Palette *palette = &painting->canvas.palette;
    int best = -1;
    long best_cost = LONG_MAX;
    for (int index = painting->original->transparent; index < (int)palette->count; index++) {
        long distance = 0;
        for (size_t channel = 0; channel < 3; channel++)
            distance += (long)(color[channel] - palette->colors[index][channel]) *
                        (color[channel] - palette->colors[index][channel]);
        const uint8_t reluctance = painting->rules->reluctance[index];
        const long cost = distance * PALETTE_SIZE + reluctance;
        if (cost < best_cost && (distance == 0 || (painting->rules->nearest && reluctance == 0))) {
            best = index;
            best_cost = cost;
        }
    }
    return best;
}

/* Returns why it cannot be done, or nullptr. */
static const char *convert_pixel(const Painting *painting, size_t x, size_t y, const uint8_t *pixel,
                                 uint8_t *out)
{
    const Picture *original = painting->original;
    const bool is_clear = pixel[3] <= UINT8_MAX / 2;
    if (!painting->rules->nearest && pixel[3] != UINT8_MAX &&
        (pixel[3] != 0 || !original->transparent))
        return original->transparent ? "is partly transparent"
                                     : "is transparent, in a picture that the game draws opaque";
    if (original->true_color) {
        memcpy(out, pixel, 3);
        return nullptr;
    }
    const int before =
        x < original->width && y < original->height ? *canvas_at(&painting->canvas, x, y) : -1;
    const bool is_same = before >= (int)original->transparent &&
                         memcmp(painting->canvas.palette.colors[before], pixel, 3) == 0;
    const int index = is_clear && original->transparent ? 0
                      : is_same                         ? before
                                                        : choose_index(painting, pixel);
    *out = (uint8_t)index;
    return index < 0 ? "is not a colour of the palette" : nullptr;
}

Blob *repaint(const Picture *original, const Bitmap *edited, const Repainting *rules,
              bool *is_changed, RetroarcError *error)
{
    const size_t channels = picture_channels(original);
    g_autoptr(Blob) before = blob_new((size_t)original->width * original->height * channels, error);
    g_autoptr(Blob) after = before != nullptr
                                ? blob_new((size_t)edited->width * edited->height * channels, error)
                                : nullptr;
    if (after == nullptr)
        return nullptr;
    Painting painting = {
        original, rules, {before->bytes, original->width * channels, .channels = channels}};
    if (!original->painter->draw(original, &painting.canvas, error))
        return nullptr;
    for (size_t i = 0; i < (size_t)edited->width * edited->height; i++) {
        const uint8_t *pixel = edited->pixels->bytes + 4 * i;
        const char *cause = convert_pixel(&painting, i % edited->width, i / edited->width, pixel,
                                          after->bytes + i * channels);
        if (cause != nullptr) {
            error_format(
                error, EINVAL,
                "the pixel at %zu,%zu (#%02x%02x%02x) %s; --nearest takes the nearest there is",
                i % edited->width, i / edited->width, pixel[0], pixel[1], pixel[2], cause);
            return nullptr;
        }
    }
    *is_changed = edited->width != original->width || after->size != before->size ||
                  memcmp(after->bytes, before->bytes, after->size) != 0;
    return g_steal_pointer(&after);
}
