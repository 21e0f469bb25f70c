#include "games/zombie/hsi_picture.h"

static bool draw(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Hsi *hsi = picture->subject;
    return hsi_read_palette(hsi, &canvas->palette, error) &&
           canvas_read(canvas, (Rect){0, 0, hsi->width, hsi->height}, hsi->source,
                       hsi_pixel_offset(hsi), error);
}

Picture hsi_picture(const Hsi *hsi)
{
    static const Painter PAINTER = {.draw = draw};
    return (Picture){.painter = &PAINTER,
                     .subject = hsi,
                     .width = hsi->width,
                     .height = hsi->height,
                     .dpi = {hsi->dpi[0], hsi->dpi[1]},
                     .true_color = hsi->color_count == 0};
}
