#include "games/harry/views/scene.h"

#include "formats/cells.h"
#include "games/harry/views/views.h"

/* A cell's key is its back tile, then its front tile, and if an actor is in it, its number plus 1.
 */
enum { FRONT_SHIFT = 8, CELL_SHIFT = 16 };

const Scene *scene_of(Library library, const Asset *level)
{
    Asset *tiles = library_find_tiles(library, level);
    Asset *frames = library_find_creatures(library);
    Scene *scene = tree_keep(library.archive->tree, g_new(Scene, 1), g_free);
    *scene = (Scene){.level = level->level, .stem = level->stem};
    if (tiles != nullptr && asset_load(tiles))
        scene->tiles = tiles->source;
    if (frames != nullptr && asset_load(frames))
        scene->frames =
            sprite_with_colors(library, frames, (Colors){.palette = asset_palette(level)});
    scene->failure = tiles != nullptr ? tiles->failure : library.loans->failure;
    scene->frames_failure = frames != nullptr ? frames->failure : library.loans->failure;
    scene->has_names = scene->frames == nullptr || frames->has_creatures;
    return scene;
}

const Frame *scene_frame_of(const Scene *scene, const Actor *actor)
{
    if (scene->frames == nullptr || actor_get(actor, ACTOR_TYPE) == EMPTY_SLOT)
        return nullptr;
    const uint32_t index = sprite_find_frame(scene->frames, (uint32_t)actor_shown_frame(actor));
    return index != NO_FRAME ? sprite_frame(scene->frames, index) : nullptr;
}

/* An actor where the game draws it. */
typedef struct {
    int left;
    int top;
    int width;
    int height;
    bool is_mirrored;
    uint64_t pixel_offset;
} Figure;

typedef struct {
    uint8_t tiles[TILE_COUNT + 1][TILE_BYTES];
    size_t columns;
    Figure figures[MOST_ACTORS];
    size_t figure_count;
    Blob *frames; /* their file */
} Stage;

static size_t list_figures(const Picture *picture, Figure figures[MOST_ACTORS])
{
    const Scene *scene = picture->subject;
    const size_t slots = picture->item ? MIN(scene->level->actors->len, MOST_ACTORS) : 0;
    size_t count = 0;
    for (size_t i = 0; i < slots; i++) {
        const Actor *actor = level_actor(scene->level, i);
        const Frame *frame = scene_frame_of(scene, actor);
        if (frame != nullptr && !actor_is_hidden(actor))
            figures[count++] = (Figure){.left = actor_left(actor),
                                        .top = actor_get(actor, ACTOR_Y),
                                        .width = (int)frame->place.width,
                                        .height = (int)frame->place.height,
                                        .is_mirrored = actor_get(actor, ACTOR_MIRRORED) != 0,
                                        .pixel_offset = frame->pixel_offset};
    }
    return count;
}

static void close_stage(void *stage)
{
    blob_unref(((Stage *)stage)->frames);
    g_free(stage);
}

/* Tiles that a short file lacks are blank. They may lie in another bank, so they are verified. */
static bool read_tiles(const Scene *scene, void *tiles, RetroarcError *error)
{
    return source_peek(scene->tiles, source_whole(scene->tiles), tiles,
                       (size_t)INVISIBLE_WALL * TILE_BYTES, error) &&
           source_verify(scene->tiles, error);
}

static void *open_stage(const Picture *picture, Palette *palette, RetroarcError *error)
{
    const Scene *scene = picture->subject;
    Stage *stage = g_new0(Stage, 1);
    *palette = scene->level->palette;
    stage->columns = scene->level->width;
    stage->figure_count = list_figures(picture, stage->figures);
    bool is_read = read_tiles(scene, stage->tiles, error);
    if (is_read && stage->figure_count > 0) {
        const Source *frames = scene->frames->source;
        stage->frames = source_load(frames, source_whole(frames), error);
        is_read = stage->frames != nullptr && source_verify(frames, error);
    }
    if (!is_read)
        g_clear_pointer(&stage, close_stage);
    return stage;
}

static void mark_cells(uint64_t *keys, const Level *level, const Figure *figure)
{
    const int right = MIN(figure->left + figure->width, level->width * TILE_SIDE);
    const int bottom = MIN(figure->top + figure->height, level->height * TILE_SIDE);
    for (int row = MAX(figure->top, 0) / TILE_SIDE; row * TILE_SIDE < bottom; row++)
        for (int column = MAX(figure->left, 0) / TILE_SIDE; column * TILE_SIDE < right; column++)
            keys[row * level->width + column] |= (uint64_t)(row * level->width + column + 1)
                                                 << CELL_SHIFT;
}

static Blob *level_keys(const Picture *picture, RetroarcError *error)
{
    const Level *level = ((const Scene *)picture->subject)->level;
    const size_t count = (size_t)level->width * level->height;
    Blob *blob = blob_new(count * sizeof(uint64_t), error);
    if (blob == nullptr)
        return nullptr;
    uint64_t *keys = (uint64_t *)blob->bytes;
    const uint8_t *back = level_layer(level, LAYER_BACK);
    const uint8_t *front = level_layer(level, LAYER_FRONT);
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)front[i] << FRONT_SHIFT | back[i];
    Figure figures[MOST_ACTORS];
    for (size_t i = list_figures(picture, figures); i-- > 0;)
        mark_cells(keys, level, &figures[i]);
    return blob;
}

static void draw_figure(const Stage *stage, const Figure *figure, size_t cell, uint8_t *corner,
                        size_t stride)
{
    const int left = figure->left - (int)(cell % stage->columns) * TILE_SIDE;
    const int top = figure->top - (int)(cell / stage->columns) * TILE_SIDE;
    const uint8_t *pixels = stage->frames->bytes + figure->pixel_offset;
    for (int y = MAX(top, 0); y < MIN(top + figure->height, TILE_SIDE); y++) {
        for (int x = MAX(left, 0); x < MIN(left + figure->width, TILE_SIDE); x++) {
            const int column = figure->is_mirrored ? figure->width - 1 - (x - left) : x - left;
            const uint8_t index = pixels[(y - top) * figure->width + column];
            if (index != 0)
                corner[(size_t)y * stride + (size_t)x] = index;
        }
    }
}

static bool draw_cell(void *tiles, uint64_t key, uint8_t *corner, size_t stride,
                      [[maybe_unused]] RetroarcError *error)
{
    const Stage *stage = tiles;
    cell_stamp(corner, stride, stage->tiles[key & UINT8_MAX], TILE_SIDE, false);
    for (size_t i = 0; key >> CELL_SHIFT != 0 && i < stage->figure_count; i++)
        draw_figure(stage, &stage->figures[i], (key >> CELL_SHIFT) - 1, corner, stride);
    cell_stamp(corner, stride, stage->tiles[key >> FRONT_SHIFT & UINT8_MAX], TILE_SIDE, true);
    return true;
}

Picture scene_picture(const Scene *scene, bool has_actors)
{
    static const CellPainter CELLS = {TILE_SIDE, level_keys, open_stage, close_stage, draw_cell};
    static const Painter PAINTER = {.draw = cells_draw_picture, .cells = &CELLS};
    return (Picture){&PAINTER,
                     has_actors && scene->failure == nullptr ? scene->frames_failure
                                                             : scene->failure,
                     .subject = scene,
                     .item = has_actors,
                     .width = (uint32_t)scene->level->width * TILE_SIDE,
                     .height = (uint32_t)scene->level->height * TILE_SIDE};
}

/* A solid tile is a grey square, and any other a dot. */
static void draw_stand_ins(const Level *level, uint8_t *tiles, Palette *palette)
{
    enum { GREY = 1, DOT_MARGIN = TILE_SIDE / 2 - 1 };
    *palette = (Palette){.colors[GREY] = {160, 160, 160}, .count = GREY + 1};
    for (size_t tile = 0; tile < INVISIBLE_WALL; tile++) {
        const size_t margin = level->header.tile_flags[tile] == 0 ? 1 : DOT_MARGIN;
        for (size_t y = margin; y < TILE_SIDE - margin; y++)
            memset(tiles + tile * TILE_BYTES + y * TILE_SIDE + margin, GREY,
                   TILE_SIDE - 2 * margin);
    }
}

static bool draw_tileset(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Scene *scene = picture->subject;
    g_autofree uint8_t *tiles = g_malloc0_n(TILE_COUNT, TILE_BYTES);
    canvas->palette = scene->level->palette;
    if (scene->tiles == nullptr)
        draw_stand_ins(scene->level, tiles, &canvas->palette);
    else if (!read_tiles(scene, tiles, error))
        return false;
    for (size_t i = 0; i < TILE_COUNT; i++)
        cell_stamp(
            canvas_at(canvas, i % TILESET_COLUMNS * TILE_SIDE, i / TILESET_COLUMNS * TILE_SIDE),
            canvas->stride, tiles + i * TILE_BYTES, TILE_SIDE, false);
    return true;
}

Picture scene_tileset_picture(const Scene *scene)
{
    static const Painter PAINTER = {.draw = draw_tileset};
    return (Picture){&PAINTER,
                     scene->failure,
                     .subject = scene,
                     .width = TILESET_SIDE,
                     .height = TILESET_SIDE,
                     .transparent = true};
}
