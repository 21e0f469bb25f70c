/* A saved game of Yoda Stories or Indiana Jones: docs/formats/saved-games.md. */
#ifndef GAMES_ADVENTURE_SAVE_SAVE_H
#define GAMES_ADVENTURE_SAVE_SAVE_H

#include "games/adventure/model/vocabulary.h"
#include "games/adventure/model/zone.h"
#include "io/entry.h"

enum {
    SAVE_SIGNATURE_SIZE = 9,
    SECTOR_CELLS = 18, /* across, and down */
    SECTOR_PIXELS = SECTOR_CELLS * TILE_SIDE,
    SECTOR_ITEMS = 2,
    PLANET_SIDE = 10,
    DAGOBAH_SIDE = 2,
    DAGOBAH_START = 4,
};

typedef struct World World;

typedef struct {
    uint16_t tile; /* NO_ID if there is none */
    bool is_done;  /* it has been handed over, or taken */
} SectorItem;

/* One square of a world. */
typedef struct {
    const World *world;
    int x;
    int y;
    uint16_t zone; /* NO_ID for an empty sector */
    uint32_t type;
    bool is_visited;
    uint16_t npc;
    SectorItem needs[SECTOR_ITEMS];
    SectorItem gives[SECTOR_ITEMS];
    LIST_OF(uint16_t) rooms; /* its zone, and each behind its doors; empty if damage hides them */
} Sector;

struct World {
    const char *name;
    int start; /* the x and y of its first sector */
    int side;  /* 0 if the game has no such world */
    Sector sectors[PLANET_SIDE * PLANET_SIDE];
};

enum { WORLD_PLANET, WORLD_DAGOBAH, WORLD_COUNT };

typedef struct {
    const Sector *sector; /* nullptr if damage hides all that is known of the hero */
    uint16_t zone;
    int x; /* of his cell */
    int y;
    int health;
    LIST_OF(uint16_t) inventory;
} Hero;

typedef struct {
    /* The data file, but with only the zones of these worlds, as the player left them. */
    Game game;
    uint32_t seed;
    uint32_t planet;
    int mission; /* a puzzle's id, or -1 */
    World worlds[WORLD_COUNT];
    Hero hero;
    Arena *arena;
    Blob *bytes;
} Save;

/* False if these are not the first bytes of a saved game. */
bool save_identify(const uint8_t *head, Dialect *dialect);

/*
 * Appends the save's parts to `entries`. `data` must outlive the result. The error's code is EINVAL
 * if the sectors do not fit `data`, and its message gives only the cause.
 */
Save *save_read(const Source *source, const Game *data, Entries *entries, Problems *problems,
                RetroarcError *error);
void save_free(Save *save);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Save, save_free)

static inline size_t world_size(const World *world)
{
    return (size_t)world->side * (size_t)world->side;
}

/* nullptr for an empty sector, and outside the world. */
const Sector *world_sector(const World *world, int x, int y);
/* Goes through the sectors that are not empty, in both worlds. Start with nullptr; it ends with
 * nullptr.
 */
const Sector *save_next_sector(const Save *save, const Sector *previous);

/* Whether there is something to do in it, and all of that has been done. */
bool sector_is_solved(const Sector *sector);

static inline bool sector_is_on_dagobah(const Sector *sector)
{
    return sector->world->start == DAGOBAH_START;
}

static inline bool sector_is_blockade(const Sector *sector)
{
    return sector->type >= ZONE_FIRST_BLOCKADE && sector->type <= ZONE_LAST_BLOCKADE;
}

#endif
