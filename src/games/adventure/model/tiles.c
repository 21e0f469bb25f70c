/* A game's tiles, which are all read when the first is needed. */
#include "games/adventure/model/game.h"

#include <pthread.h>

struct Tiles {
    pthread_mutex_t lock; /* held while they are read */
    Blob *_Atomic records;
    Holes holes;
};

struct Tiles *tiles_new(void)
{
    struct Tiles *tiles = g_new(struct Tiles, 1);
    *tiles = (struct Tiles){.lock = PTHREAD_MUTEX_INITIALIZER};
    return tiles;
}

void tiles_free(struct Tiles *tiles)
{
    blob_unref(tiles->records);
    holes_clear(&tiles->holes);
    g_free(tiles);
}

static bool read_all(const Game *game, RetroarcError *error)
{
    struct Tiles *tiles = game->tiles;
    const Span span = {game_tile_offset(game, 0), game->tile_count * TILE_RECORD_SIZE};
    pthread_mutex_lock(&tiles->lock);
    Blob *records = tiles->records == nullptr ? blob_new(span.size, error) : nullptr;
    if (records != nullptr) {
        holes_read(&tiles->holes, game->source, span, records->bytes);
        if (tiles->holes.spans != nullptr && error_is_passing(&tiles->holes.error)) {
            *error = tiles->holes.error;
            holes_clear(&tiles->holes);
            g_clear_pointer(&records, blob_unref);
        }
        tiles->records = records;
    }
    const bool is_read = tiles->records != nullptr;
    pthread_mutex_unlock(&tiles->lock);
    return is_read;
}

const uint8_t *tiles_record(const Game *game, size_t tile, RetroarcError *error)
{
    static const uint8_t CLEAR_TILE[TILE_RECORD_SIZE] = {TILE_TRANSPARENT};
    const struct Tiles *tiles = game->tiles;
    if (tile >= game->tile_count)
        return CLEAR_TILE;
    if (tiles->records == nullptr && !read_all(game, error))
        return nullptr;
    if (!holes_touch(&tiles->holes, (Span){game_tile_offset(game, tile), TILE_RECORD_SIZE}))
        return tiles->records->bytes + tile * TILE_RECORD_SIZE;
    *error = tiles->holes.error;
    return nullptr;
}
