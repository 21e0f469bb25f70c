/* Places a sprite's frames on its sheet, which is one picture of them all, by their sizes alone. */
#include "formats/sheets/sprite.h"

#include "base/limits.h"

#include <math.h>

static bool place_in_rows(Sprite *sprite, const GPtrArray *places, uint64_t row_width, uint32_t gap)
{
    uint64_t x = 0;
    uint64_t y = 0;
    uint64_t width = 0;
    uint64_t height = 0;
    for (size_t i = 0; i < places->len; i++) {
        Rect *place = places->pdata[i];
        if (x > 0 && x + place->width > row_width) {
            x = 0;
            y = height + gap;
        }
        place->x = (uint32_t)x;
        place->y = (uint32_t)y;
        width = MAX(width, x + place->width);
        height = MAX(height, y + place->height);
        x += place->width + gap;
    }
    if (width * height > LIMIT_PIXELS)
        return false;
    sprite->sheet_width = (uint32_t)width;
    sprite->sheet_height = (uint32_t)height;
    return true;
}

static GPtrArray *list_places(const Sprite *sprite)
{
    GPtrArray *places = g_ptr_array_sized_new(sprite->frames->len);
    for (size_t i = 0; i < sprite->frames->len; i++)
        g_ptr_array_add(places, &sprite_frame(sprite, i)->place);
    return places;
}

static int compare_tallest_first(const void *left, const void *right)
{
    const Rect *a = *(const Rect *const *)left;
    const Rect *b = *(const Rect *const *)right;
    return (a->height < b->height) - (a->height > b->height);
}

bool lay_out_in_rows(Sprite *sprite)
{
    enum { GAP = 1 }; /* keeps a scaled frame from showing its neighbour's edge */
    g_autoptr(GPtrArray) places = list_places(sprite);
    g_ptr_array_sort(places, compare_tallest_first);
    uint64_t area = 0;
    uint64_t widest = 0;
    for (size_t i = 0; i < places->len; i++) {
        const Rect *place = places->pdata[i];
        area += (uint64_t)(place->width + GAP) * (place->height + GAP);
        widest = MAX(widest, place->width);
    }
    return place_in_rows(sprite, places, MAX(widest, (uint64_t)ceil(sqrt((double)area))), GAP);
}

bool lay_out_in_grid(Sprite *sprite, uint32_t columns)
{
    g_autoptr(GPtrArray) places = list_places(sprite);
    return place_in_rows(sprite, places, (uint64_t)columns * sprite_frame(sprite, 0)->place.width,
                         0);
}

bool lay_out_in_square(Sprite *sprite)
{
    uint32_t columns = 16;
    while ((size_t)columns * columns * 3 < sprite->frames->len)
        columns *= 2;
    return lay_out_in_grid(sprite, columns);
}
