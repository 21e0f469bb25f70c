/* The index of a Yoda Stories DTA or an Indiana Jones DAW: docs/formats/desktop-adventures.md. */
#ifndef GAMES_ADVENTURE_MODEL_GAME_H
#define GAMES_ADVENTURE_MODEL_GAME_H

#include "base/limits.h"
#include "formats/palette.h"
#include "games/adventure/model/releases.h"
#include "games/adventure/model/table.h"

typedef struct {
    RecordState state;
    bool damaged; /* a problem, reported already, made its size wrong */
    uint16_t id;
    ZoneHeader header;
    uint64_t grid_offset;
    uint64_t end; /* in a DTA, the zone's other parts lie between its grid and here */
    /* If not nullptr, the objects that a saved game has for it; and its grid, unless that is empty.
     */
    const Zone *saved;
} ZoneRecord;

typedef struct {
    const Source *source;
    Dialect dialect;
    Palette builtin_palette;
    const Palette *palette;
    Holes holes; /* those met while the index was read */
    Section sections[TAG_COUNT];
    Table tables[TAG_COUNT]; /* for the sections that are lists */
    size_t tile_count;
    GArray *zones;         /* ZoneRecord, by id */
    bool zones_unreadable; /* a hole hides how many more there are */
    CodePage *code_page;
    struct Tiles *tiles; /* all are read when the first is needed */
    struct Usage *usage;
} Game;

/* nullptr when there is no such zone. One that is in a hole exists, with nothing known but its id.
 */
static inline const ZoneRecord *game_zone(const Game *game, int id)
{
    if (id < 0 || (guint)id >= game->zones->len)
        return nullptr;
    const ZoneRecord *zone = &g_array_index(game->zones, ZoneRecord, id);
    return zone->state == RECORD_PRESENT || zone->state == RECORD_UNREADABLE ? zone : nullptr;
}

static inline bool zone_is_drawable(const ZoneHeader *header)
{
    const uint64_t cells = (uint64_t)header->width * header->height;
    return cells > 0 && cells * TILE_PIXELS <= LIMIT_PIXELS;
}
static inline Span zone_grid_span(const ZoneRecord *record)
{
    return (Span){record->grid_offset, zone_grid_size(&record->header)};
}

static inline uint64_t game_tile_offset(const Game *game, size_t tile)
{
    return game->sections[TAG_TILE].body.offset + (uint64_t)tile * TILE_RECORD_SIZE;
}

static inline uint64_t game_tile_pixel_offset(const Game *game, size_t tile)
{
    return game_tile_offset(game, tile) + TILE_FLAGS_SIZE;
}

static inline bool game_has_startup(const Game *game)
{
    return game->sections[TAG_STUP].body.size >= (uint64_t)STARTUP_SIDE * STARTUP_SIDE;
}

/* False if a hole hid the section's header, so that the tiles cannot be numbered. */
static inline bool game_tiles_are_readable(const Game *game)
{
    return game->sections[TAG_TILE].found || !game->sections[TAG_TILE].unreadable;
}

struct Tiles *tiles_new(void);
void tiles_free(struct Tiles *tiles);
/* The tile's flags and then its pixels. For an id out of range, those of a clear tile. */
const uint8_t *tiles_record(const Game *game, size_t tile, RetroarcError *error);

#endif
