#include "games/adventure/model/recent_tiles.h"

#include <pthread.h>

enum { SLOTS = 512, MOST_SPARE_SETS = 4 };

struct RecentTiles {
    const Game *game;
    uint16_t ids[SLOTS];
    uint8_t records[SLOTS][TILE_RECORD_SIZE];
};

struct TilePool {
    pthread_mutex_t lock;
    size_t spare_count;
    RecentTiles *spare[MOST_SPARE_SETS];
};

struct TilePool *tile_pool_new(void)
{
    struct TilePool *pool = g_new(struct TilePool, 1);
    *pool = (struct TilePool){.lock = PTHREAD_MUTEX_INITIALIZER};
    return pool;
}

void tile_pool_free(struct TilePool *pool)
{
    while (pool->spare_count > 0)
        g_free(pool->spare[--pool->spare_count]);
    g_free(pool);
}

RecentTiles *recent_tiles_borrow(const Game *game)
{
    struct TilePool *pool = game->tile_pool;
    pthread_mutex_lock(&pool->lock);
    RecentTiles *recent = pool->spare_count > 0 ? pool->spare[--pool->spare_count] : NULL;
    pthread_mutex_unlock(&pool->lock);
    if (recent == NULL) {
        recent = g_new(RecentTiles, 1);
        recent->game = game;
        memset(recent->ids, 0xFF, sizeof recent->ids); /* NO_ID */
    }
    return recent;
}

void recent_tiles_give_back(RecentTiles *recent)
{
    struct TilePool *pool = recent->game->tile_pool;
    pthread_mutex_lock(&pool->lock);
    if (pool->spare_count < MOST_SPARE_SETS)
        pool->spare[pool->spare_count++] = g_steal_pointer(&recent);
    pthread_mutex_unlock(&pool->lock);
    g_free(recent);
}

const uint8_t *recent_tiles_fetch(RecentTiles *recent, uint16_t tile, RetroarcError *error)
{
    const Game *game = recent->game;
    static const uint8_t CLEAR_TILE[TILE_RECORD_SIZE] = {TILE_TRANSPARENT};
    if (tile >= game->tile_count)
        return CLEAR_TILE;
    const size_t slot = tile % SLOTS;
    const bool is_there =
        recent->ids[slot] == tile || source_read(game->source, game_tile_offset(game, tile),
                                                 recent->records[slot], TILE_RECORD_SIZE, error);
    recent->ids[slot] = is_there ? tile : NO_ID;
    return is_there ? recent->records[slot] : NULL;
}
