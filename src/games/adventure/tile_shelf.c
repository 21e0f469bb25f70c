#include "games/adventure/tile_shelf.h"

#include <pthread.h>

enum { SLOTS = 512, MOST_SPARE_SHELVES = 4 };

struct TileShelf {
    const Game *game;
    uint16_t ids[SLOTS];
    uint8_t records[SLOTS][TILE_RECORD_SIZE];
};

struct TileShelves {
    pthread_mutex_t lock;
    size_t spare_count;
    TileShelf *spare[MOST_SPARE_SHELVES];
};

struct TileShelves *tile_shelves_new(void)
{
    struct TileShelves *shelves = g_new(struct TileShelves, 1);
    *shelves = (struct TileShelves){.lock = PTHREAD_MUTEX_INITIALIZER};
    return shelves;
}

void tile_shelves_free(struct TileShelves *shelves)
{
    while (shelves->spare_count > 0)
        g_free(shelves->spare[--shelves->spare_count]);
    g_free(shelves);
}

TileShelf *tile_shelf_borrow(const Game *game)
{
    struct TileShelves *shelves = game->shelves;
    pthread_mutex_lock(&shelves->lock);
    TileShelf *shelf = shelves->spare_count > 0 ? shelves->spare[--shelves->spare_count] : NULL;
    pthread_mutex_unlock(&shelves->lock);
    if (shelf == NULL) {
        shelf = g_new(TileShelf, 1);
        shelf->game = game;
        memset(shelf->ids, 0xFF, sizeof shelf->ids); /* NO_ID */
    }
    return shelf;
}

void tile_shelf_give_back(TileShelf *shelf)
{
    struct TileShelves *shelves = shelf->game->shelves;
    pthread_mutex_lock(&shelves->lock);
    if (shelves->spare_count < MOST_SPARE_SHELVES)
        shelves->spare[shelves->spare_count++] = g_steal_pointer(&shelf);
    pthread_mutex_unlock(&shelves->lock);
    g_free(shelf);
}

const uint8_t *tile_shelf_fetch(TileShelf *shelf, uint16_t tile, RetroarcError *error)
{
    const Game *game = shelf->game;
    static const uint8_t CLEAR_TILE[TILE_RECORD_SIZE] = {TILE_TRANSPARENT};
    if (tile >= game->tile_count)
        return CLEAR_TILE;
    const size_t slot = tile % SLOTS;
    const bool is_there =
        shelf->ids[slot] == tile || source_read(game->source, game_tile_offset(game, tile),
                                                shelf->records[slot], TILE_RECORD_SIZE, error);
    shelf->ids[slot] = is_there ? tile : NO_ID;
    return is_there ? shelf->records[slot] : NULL;
}
