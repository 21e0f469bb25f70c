#include "formats/cells.h"

bool cells_open_keys(Cells *cells, const Picture *picture, RetroarcError *error)
{
    const CellPainter *painter = picture->painter->cells;
    *cells = (Cells){painter, picture->width / painter->side, picture->height / painter->side,
                     .keys = painter->keys(picture, error)};
    return cells->keys != nullptr;
}

bool cells_open(Cells *cells, const Picture *picture, Palette *palette, RetroarcError *error)
{
    if (cells_open_keys(cells, picture, error))
        cells->tiles = cells->painter->open_tiles(picture, palette, error);
    return cells->tiles != nullptr;
}

void cells_close(Cells *cells)
{
    if (cells->tiles != nullptr && cells->painter->close_tiles != nullptr)
        cells->painter->close_tiles(cells->tiles);
    blob_unref(cells->keys);
}

bool cells_draw_next_row(const Cells *cells, size_t row, Canvas *canvas, RetroarcError *error)
{
    const uint64_t *key = cells_keys(cells) + row * cells->columns;
    for (size_t column = 0; column < cells->columns; column++, key++) {
        const bool is_there = row > 0 && *key == *(key - cells->columns);
        if (!is_there && !cells->painter->draw(cells->tiles, *key,
                                               canvas_at(canvas, column * cells->painter->side, 0),
                                               canvas->stride, error))
            return false;
    }
    return true;
}

bool cells_draw_picture(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    g_auto(Cells) cells = {};
    if (!cells_open(&cells, picture, &canvas->palette, error))
        return false;
    const size_t side = cells.painter->side;
    for (size_t i = 0; i < cells.rows * cells.columns; i++)
        if (!cells.painter->draw(
                cells.tiles, cells_keys(&cells)[i],
                canvas_at(canvas, i % cells.columns * side, i / cells.columns * side),
                canvas->stride, error))
            return false;
    return true;
}
