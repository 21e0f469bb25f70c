#include "games/adventure/model/tile_flags.h"

enum { TILES_PER_READ = 32 };

#define KNOWN (UINT64_C(1) << 32)

/* One for each tile. Threads may read the same flags at once, and then store the same value. */
struct TileFlags {
    _Atomic uint64_t bits; /* 0, or the flags and KNOWN */
};

struct TileFlags *tile_flags_new(size_t tile_count)
{
    return g_new0(struct TileFlags, tile_count + 1);
}

static bool read_tiles(const Game *game, size_t first, size_t count, RetroarcError *error)
{
    uint8_t records[TILES_PER_READ][TILE_RECORD_SIZE];
    if (!source_read(game->source, game_tile_offset(game, first), records,
                     count * TILE_RECORD_SIZE - TILE_PIXELS, error))
        return false;
    for (size_t i = 0; i < count; i++)
        atomic_store_explicit(&game->tile_flags[first + i].bits, KNOWN | little_u32(records[i]),
                              memory_order_relaxed);
    return true;
}

bool tile_flags_read(const Game *game, size_t tile, uint32_t *flags, RetroarcError *error)
{
    const size_t first = tile - tile % TILES_PER_READ;
    if (game->tile_flags[tile].bits == 0 &&
        !read_tiles(game, first, MIN(TILES_PER_READ, game->tile_count - first), error) &&
        !read_tiles(game, tile, 1, error))
        return false;
    *flags = (uint32_t)game->tile_flags[tile].bits;
    return true;
}
