#include "formats/adventure/game.h"

#include "formats/adventure/catalog.h"
#include "formats/adventure/palettes.h"
#include "formats/adventure/records.h"
#include "formats/adventure/releases.h"
#include "formats/adventure/sections.h"
#include "formats/adventure/zone_parts.h"

#include <pthread.h>

/* What would cost mounting more than a read of the index. */
struct GameOnDemand {
    pthread_mutex_t lock;
    uint32_t *tile_flags;
    bool identified;
    const Release *release;
    Charset *charset;
    bool charset_chosen; /* by the user */
};

bool game_identify(const uint8_t *head, size_t size)
{
    return size >= 8 && memcmp(head, "VERS\0\2\0\0", 8) == 0;
}

static Game *game_new(const Source *source, const Entries *sections)
{
    Game *game = g_new(Game, 1);
    *game = (Game){
        .source = source,
        .sections = sections,
        .zones = g_array_new(FALSE, TRUE, sizeof(ZoneRecord)),
        .sounds = g_ptr_array_new_with_free_func(g_free),
        .tile_names = g_ptr_array_new_with_free_func(g_free),
        .puzzles = g_ptr_array_new_with_free_func(g_free),
        .characters = g_ptr_array_new_with_free_func(g_free),
        .bodies = g_ptr_array_new(),
        .on_demand = g_new0(struct GameOnDemand, 1),
    };
    pthread_mutex_init(&game->on_demand->lock, NULL);
    return game;
}

Game *game_read(const Source *source, const char *encoding, Entries *sections, Problems *problems,
                RetroarcError *error)
{
    g_autoptr(Game) game = game_new(source, sections);
    game->on_demand->charset_chosen = encoding != NULL;
    game->on_demand->charset = charset_open(encoding != NULL ? encoding : DEFAULT_ENCODING, error);
    if (game->on_demand->charset == NULL)
        return NULL;
    sections_read(game, sections, problems);
    game->palette = builtin_palette(game->dialect);
    catalog_read(game, problems);
    if (game->dialect == DIALECT_DAW)
        zone_parts_locate(game, problems);
    return g_steal_pointer(&game);
}

void game_free(Game *game)
{
    if (game == NULL)
        return;
    g_array_unref(game->zones);
    g_ptr_array_unref(game->sounds);
    g_ptr_array_unref(game->tile_names);
    g_ptr_array_unref(game->puzzles);
    g_ptr_array_unref(game->characters);
    for (size_t i = 0; i < game->bodies->len; i++)
        blob_unref(game->bodies->pdata[i]);
    g_ptr_array_unref(game->bodies);
    pthread_mutex_destroy(&game->on_demand->lock);
    charset_close(game->on_demand->charset);
    g_free(game->on_demand->tile_flags);
    g_free(game->on_demand);
    g_free(game);
}

void *table_at(const GPtrArray *table, int id)
{
    return id >= 0 && (guint)id < table->len ? table->pdata[id] : NULL;
}

ZoneRecord *game_zone(const Game *game, int id)
{
    if (id < 0 || (guint)id >= game->zones->len)
        return NULL;
    ZoneRecord *zone = &g_array_index(game->zones, ZoneRecord, id);
    return zone->present ? zone : NULL;
}

uint64_t game_tile_offset(const Game *game, size_t tile)
{
    return game->tiles_offset + (uint64_t)tile * TILE_RECORD_SIZE;
}

uint64_t game_tile_pixel_offset(const Game *game, size_t tile)
{
    return game_tile_offset(game, tile) + sizeof(uint32_t);
}

static uint32_t *read_tile_flags(const Game *game, RetroarcError *error)
{
    enum { TILES_PER_READ = 32 };
    uint8_t records[TILES_PER_READ][TILE_RECORD_SIZE];
    g_autofree uint32_t *flags = g_new(uint32_t, game->tile_count + 1);
    for (size_t first = 0; first < game->tile_count; first += TILES_PER_READ) {
        size_t count = MIN(TILES_PER_READ, game->tile_count - first);
        if (!source_read(game->source, game_tile_offset(game, first), records,
                         count * TILE_RECORD_SIZE, error))
            return NULL;
        for (size_t i = 0; i < count; i++)
            flags[first + i] = little_u32(records[i]);
    }
    return g_steal_pointer(&flags);
}

const uint32_t *game_tile_flags(const Game *game, RetroarcError *error)
{
    struct GameOnDemand *on_demand = game->on_demand;
    pthread_mutex_lock(&on_demand->lock);
    if (on_demand->tile_flags == NULL)
        on_demand->tile_flags = read_tile_flags(game, error);
    const uint32_t *flags = on_demand->tile_flags;
    pthread_mutex_unlock(&on_demand->lock);
    return flags;
}

static void identify(const Source *source, struct GameOnDemand *on_demand)
{
    on_demand->identified = true;
    on_demand->release = release_identify(source);
    if (on_demand->release == NULL || on_demand->charset_chosen)
        return;
    RetroarcError ignored;
    Charset *own = charset_open(on_demand->release->encoding, &ignored);
    if (own != NULL) {
        charset_close(on_demand->charset);
        on_demand->charset = own;
    }
}

const Release *game_release(const Game *game)
{
    struct GameOnDemand *on_demand = game->on_demand;
    pthread_mutex_lock(&on_demand->lock);
    if (!on_demand->identified)
        identify(game->source, on_demand);
    pthread_mutex_unlock(&on_demand->lock);
    return on_demand->release;
}

char *game_text(const Game *game, RawText text)
{
    game_release(game); /* settles the code page */
    return charset_decode(game->on_demand->charset, text.bytes, text.size);
}

char *game_name(const Game *game, RawText name)
{
    return name.size > 0 ? game_text(game, name) : NULL;
}

char *game_tile_name(const Game *game, int tile)
{
    const RawText *name = table_at(game->tile_names, tile);
    return name != NULL ? game_name(game, *name) : NULL;
}

char *game_sound_name(const Game *game, int sound)
{
    const RawText *path = table_at(game->sounds, sound);
    if (path == NULL)
        return NULL;
    const uint8_t *backslash = path->size > 0 ? memrchr(path->bytes, '\\', path->size) : NULL;
    size_t folders = backslash != NULL ? (size_t)(backslash + 1 - path->bytes) : 0;
    return game_name(game, (RawText){path->bytes + folders, path->size - folders});
}

char *game_character_name(const Game *game, int character)
{
    const Character *found = table_at(game->characters, character);
    return found != NULL ? game_name(game, found->name) : NULL;
}
