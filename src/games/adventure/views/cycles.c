/* The games animate water, fire and lights by turning ranges of the palette. */
#include "games/adventure/views/pictures.h"

#include "formats/json.h"
#include "games/adventure/model/game.h"

typedef struct {
    uint8_t first;
    uint8_t last;
    uint8_t ticks_per_step;
    bool moves_down; /* each colour goes to the next lower index, rather than the next higher */
} Range;

/* Each ends with an empty range. */
static const Range *const RANGES[] = {
    [DIALECT_DTA] = (const Range[]){{0x0A, 0x0F, 1, false},
                                    {0xC6, 0xC7, 2, false},
                                    {0xC8, 0xC9, 2, false},
                                    {0xCA, 0xCB, 1, false},
                                    {0xCC, 0xCD, 1, false},
                                    {0xCE, 0xCF, 1, false},
                                    {0xD7, 0xDF, 2, false},
                                    {0xE0, 0xE4, 1, false},
                                    {0xE5, 0xED, 2, false},
                                    {0xEE, 0xF3, 1, false},
                                    {0xF4, 0xF5, 2, false},
                                    {}},
    [DIALECT_DAW] = (const Range[]){{0xA0, 0xA7, 1, false},
                                    {0xE0, 0xE4, 1, false},
                                    {0xE5, 0xED, 1, false},
                                    {0xEE, 0xF3, 2, true},
                                    {0xF4, 0xF5, 2, false},
                                    {}},
};

static unsigned range_length(const Range *range)
{
    return range->last - range->first + 1U;
}

bool cycles_turn_index(Dialect dialect, uint8_t index)
{
    for (const Range *range = RANGES[dialect]; range->last > 0; range++)
        if (index >= range->first && index <= range->last)
            return true;
    return false;
}

typedef struct {
    unsigned ticks;           /* after which all repeats; 1 if nothing moves */
    unsigned ticks_per_frame; /* the shortest time between two changes */
} Period;

/* `used` is by index, or nullptr for the whole palette. */
static Period period_of(Dialect dialect, const bool *used)
{
    Period period = {1, UINT8_MAX};
    for (const Range *range = RANGES[dialect]; range->last > 0; range++) {
        if (used != nullptr && memchr(used + range->first, true, range_length(range)) == nullptr)
            continue;
        const unsigned so_far = period.ticks;
        while (period.ticks % (range_length(range) * range->ticks_per_step) != 0)
            period.ticks += so_far;
        period.ticks_per_frame = MIN(period.ticks_per_frame, range->ticks_per_step);
    }
    return period;
}

/* An APNG has one palette, so each pixel moves to the index that has its colour now. */
static bool draw(const Picture *picture, Canvas *canvas, RetroarcError *error)
{
    const Game *game = picture->subject;
    if (canvas->frame == 0)
        return tile_draw(picture, canvas, error);
    const unsigned tick = canvas->frame * picture->milliseconds / TICK_MILLISECONDS;
    uint8_t next[PALETTE_SIZE];
    for (unsigned index = 0; index < PALETTE_SIZE; index++)
        next[index] = (uint8_t)index;
    for (const Range *range = RANGES[game->dialect]; range->last > 0; range++) {
        const unsigned length = range_length(range);
        for (unsigned i = 0; i < length && tick % range->ticks_per_step == 0; i++)
            next[range->first + i] =
                (uint8_t)(range->first + (i + (range->moves_down ? 1 : length - 1)) % length);
    }
    for (size_t y = 0; y < TILE_SIDE; y++) {
        uint8_t *row = canvas_at(canvas, 0, y);
        for (size_t x = 0; x < TILE_SIDE; x++)
            row[x] = next[row[x]];
    }
    return true;
}

bool cycles_tile_picture(const Game *game, uint32_t tile, Picture *picture, RetroarcError *error)
{
    static const Painter PAINTER = {.draw = draw};
    const uint8_t *record = tiles_record(game, tile, error);
    if (record == nullptr)
        return false;
    bool used[PALETTE_SIZE] = {false};
    for (size_t i = 0; i < TILE_PIXELS; i++)
        used[record[TILE_FLAGS_SIZE + i]] = true;
    const Period period = period_of(game->dialect, used);
    *picture = tile_picture(game, tile);
    picture->painter = &PAINTER;
    picture->frames = (uint16_t)(period.ticks / period.ticks_per_frame);
    picture->milliseconds = (uint16_t)(period.ticks_per_frame * TICK_MILLISECONDS);
    return true;
}

static json_t *range_json(void *ranges, size_t index)
{
    const Range *range = (const Range *)ranges + index;
    /* clang-format off */
    return json_pack("{s:i, s:i, s:s, s:i, s:i}",
                     "first", range->first, "last", range->last,
                     "direction", range->moves_down ? "down" : "up",
                     "ticks_per_step", range->ticks_per_step,
                     "step_ms", range->ticks_per_step * TICK_MILLISECONDS);
    /* clang-format on */
}

bool cycles_write(GString *out, Reader *reader)
{
    const Dialect dialect = reader->game->dialect;
    JsonList ranges = {"ranges", 0, range_json, .context = (void *)RANGES[dialect]};
    while (RANGES[dialect][ranges.count].last > 0)
        ranges.count++;
    /* clang-format off */
    json_t *head = json_pack("{s:i, s:s, s:i}",
                             "tick_ms", TICK_MILLISECONDS,
                             "tick_source", dialect == DIALECT_DTA ? "game" : "retroarc",
                             "period_ticks", (int)period_of(dialect, nullptr).ticks);
    /* clang-format on */
    return json_write_object(out, head, &ranges, 1, reader->error);
}
