/* A saved game from start to end, and whether it fits its data file. */
#include "games/adventure/save/save_input.h"

#include "games/adventure/model/usage.h"

enum {
    YODA_END_SIZE = 20,
    INDY_END_SIZE = 10,
    END_OF_ROOMS_SIZE = 8,
    MOST_DAGOBAH_BYTES = 256 << 10 /* ten times what is usual */
};

/* Returns the chain's last puzzle, or -1. */
static int read_chain(SaveInput *input)
{
    int last = -1;
    for (size_t count = cursor_u16(&input->cursor); count > 0; count--)
        last = input_s16(input);
    return last;
}

static void read_sector(SaveInput *input, Sector *sector)
{
    Cursor *cursor = &input->cursor;
    const size_t items = input->is_yoda ? SECTOR_ITEMS : 1;
    sector->needs[1] = sector->gives[1] = (SectorItem){.tile = NO_ID};
    sector->is_visited = input_int(input) != 0;
    for (size_t i = 0; i < items; i++)
        sector->needs[i].is_done = input_int(input) != 0;
    for (size_t i = 0; i < items; i++)
        sector->gives[i].is_done = input_int(input) != 0;
    sector->zone = cursor_u16(cursor);
    for (size_t i = 0; i < items; i++) {
        input_s16(input); /* its place in a chain */
        sector->needs[i].tile = cursor_u16(cursor);
        sector->gives[i].tile = cursor_u16(cursor);
    }
    sector->npc = cursor_u16(cursor);
    sector->type = (uint32_t)input_int(input);
    cursor_take(cursor, input->is_yoda ? 2 : 0); /* which chain */
}

static bool check_sector(const SaveInput *input, const Sector *sector, RetroarcError *error)
{
    const ZoneRecord *zone = game_zone(input->data, sector->zone);
    const bool is_on_planet = input->is_yoda && !sector_is_on_dagobah(sector);
    const char *fault = nullptr;
    if (zone == nullptr)
        fault = "which does not exist";
    else if (zone->header.width != SECTOR_CELLS || zone->header.height != SECTOR_CELLS)
        fault = "which is not 18 by 18";
    else if (is_on_planet && zone->header.planet != input->save->planet)
        fault = "which is of another planet";
    if (fault != nullptr)
        return FAIL(error, EINVAL, "sector %d,%d has zone %u, %s", sector->x, sector->y,
                    sector->zone, fault);
    const uint16_t tiles[] = {sector->npc, sector->needs[0].tile, sector->needs[1].tile,
                              sector->gives[0].tile, sector->gives[1].tile};
    for (size_t i = 0; i < G_N_ELEMENTS(tiles); i++)
        if (tiles[i] != NO_ID && tiles[i] >= input->data->tile_count)
            return FAIL(error, EINVAL, "sector %d,%d has tile %u, which does not exist", sector->x,
                        sector->y, tiles[i]);
    return true;
}

static bool read_sectors(SaveInput *input, World *world, RetroarcError *error)
{
    size_t used = 0;
    size_t of_other_type = 0;
    for (int i = 0; i < (int)world_size(world); i++) {
        Sector *sector = &world->sectors[i];
        *sector = (Sector){world, .x = world->start + i % world->side,
                           .y = world->start + i / world->side};
        read_sector(input, sector);
        if (input->cursor.problem != nullptr)
            return FAIL(error, EBADMSG,
                        "it is cut short at offset %zu, before the end of its sectors",
                        input->cursor.size);
        if (sector->zone == NO_ID)
            continue;
        if (!check_sector(input, sector, error))
            return false;
        used++;
        of_other_type += game_zone(input->data, sector->zone)->header.type != sector->type;
    }
    if (sector_is_on_dagobah(world->sectors)) /* whose types are dealt at random */
        return true;
    if (used == 0)
        return FAIL(error, EBADMSG, "its world has no sector");
    return of_other_type * 2 <= used ||
           FAIL(error, EINVAL, "most of its zones are of another type");
}

static void read_hero(SaveInput *input, bool is_on_dagobah)
{
    Cursor *cursor = &input->cursor;
    Save *save = input->save;
    Hero hero = {.inventory.count = input_count(input)};
    hero.inventory.items = arena_alloc(save->arena, hero.inventory.count, sizeof(uint16_t));
    for (size_t i = 0; i < hero.inventory.count; i++) {
        hero.inventory.items[i] = cursor_u16(cursor);
        if (hero.inventory.items[i] >= input->data->tile_count)
            cursor_note_problem(cursor, "the hero carries a tile that does not exist");
    }
    hero.zone = cursor_u16(cursor);
    const int x = input_int(input);
    const int y = input_int(input);
    const int shift = is_on_dagobah && x >= 0 && x < DAGOBAH_SIDE && y < DAGOBAH_SIDE
                          ? DAGOBAH_START
                          : 0; /* see read_place */
    hero.sector = world_sector(&save->worlds[is_on_dagobah ? WORLD_DAGOBAH : WORLD_PLANET],
                               x + shift, y + shift);
    if (hero.sector == nullptr)
        cursor_fail(cursor, "the hero is in no sector");
    const bool has_weapon = input_s16(input) != -1;
    cursor_take(cursor, input->is_yoda ? (3U + has_weapon) * sizeof(int16_t) : 0); /* ammunition */
    hero.x = input_int(input) / TILE_SIDE;
    hero.y = input_int(input) / TILE_SIDE;
    const int64_t damage = input_int(input);
    const int64_t lives_lost = input_int(input);
    hero.health = (int)CLAMP(401 - 100 * lives_lost - damage, 0, INT_MAX);
    input_int(input); /* the difficulty */
    if (cursor->problem == nullptr)
        save->hero = hero;
    cursor_take(cursor, input->is_yoda ? YODA_END_SIZE : INDY_END_SIZE);
    if (cursor_left(cursor) > 0)
        cursor_fail(cursor, "there is data after its end");
}

/* After damage in Dagobah's rooms: finds the mark of their end that the planet's sectors follow. */
static bool find_planet(SaveInput *input, size_t from)
{
    static const uint8_t END_OF_ROOMS[END_OF_ROOMS_SIZE] = {255, 255, 255, 255, 255, 255, 255, 255};
    const Blob *bytes = input->save->bytes;
    for (size_t at = from; at + sizeof END_OF_ROOMS <= MIN(bytes->size, MOST_DAGOBAH_BYTES); at++) {
        if (memcmp(bytes->bytes + at, END_OF_ROOMS, sizeof END_OF_ROOMS) != 0)
            continue;
        const Cursor start = {bytes->bytes, bytes->size, .position = at + sizeof END_OF_ROOMS};
        input->cursor = start;
        if (read_sectors(input, &input->save->worlds[WORLD_PLANET], &(RetroarcError){})) {
            input->cursor = start;
            return true;
        }
    }
    return false;
}

typedef struct {
    const Source *source;
    Entries *entries;
    Problems *problems;
    size_t start; /* of the part that is being read */
} SaveParts;

/* Reports what was wrong with the part that has been read, and makes it an entry. */
static void end_part(SaveParts *parts, const char *name, Cursor read, size_t end, const Game *data)
{
    const char *problem = read.problem != nullptr ? read.problem : read.minor_problem;
    if (problem != nullptr)
        problems_add(parts->problems, name,
                     read.problem != nullptr ? read.position : read.minor_problem_offset,
                     "%s; it is damaged, or was not saved with %s", problem, data->source->name);
    entries_add(parts->entries, g_strdup(name), (Span){parts->start, end - parts->start},
                parts->source, nullptr);
    parts->start = end;
}

static bool read_dagobah(SaveInput *input, SaveParts *parts, RetroarcError *error)
{
    World *dagobah = &input->save->worlds[WORLD_DAGOBAH];
    dagobah->side = DAGOBAH_SIDE;
    if (!read_sectors(input, dagobah, error))
        return false;
    const size_t start = input->cursor.position;
    rooms_read(input, dagobah);
    const Cursor read = input->cursor;
    if (read.problem != nullptr && !find_planet(input, start))
        return FAIL(error, read.problem == CURSOR_END_OF_DATA ? EBADMSG : EINVAL,
                    "at offset %zu, before the planet's sectors, %s", read.position, read.problem);
    input->cursor.minor_problem = nullptr;
    end_part(parts, dagobah->name, read, input->cursor.position, input->data);
    return true;
}

static bool read_parts(SaveInput *input, SaveParts *parts, RetroarcError *error)
{
    Cursor *cursor = &input->cursor;
    Save *save = input->save;
    World *planet = &save->worlds[WORLD_PLANET];
    cursor_take(cursor, SAVE_SIGNATURE_SIZE);
    save->seed = cursor_u32(cursor);
    save->planet = input->is_yoda ? cursor_u32(cursor) : 0;
    const bool is_on_dagobah = input->is_yoda && cursor_u32(cursor) != 0;
    save->mission = read_chain(input);
    if (input->is_yoda)
        read_chain(input);
    end_part(parts, "start", (Cursor){}, cursor->position, input->data);
    if ((input->is_yoda && !read_dagobah(input, parts, error)) ||
        !read_sectors(input, planet, error))
        return false;
    rooms_read(input, planet);
    const bool has_hero = cursor->problem == nullptr;
    end_part(parts, planet->name, *cursor, has_hero ? cursor->position : cursor->size, input->data);
    if (has_hero) {
        cursor->minor_problem = nullptr;
        read_hero(input, is_on_dagobah);
        end_part(parts, "hero", *cursor, cursor->size, input->data);
    }
    return true;
}

Save *save_read(const Source *source, const Game *data, Entries *entries, Problems *problems,
                RetroarcError *error)
{
    if (source->size > LIMIT_SAVE_BYTES) {
        error_format(error, EFBIG, "it is past the limit of %d bytes", LIMIT_SAVE_BYTES);
        return nullptr;
    }
    Blob *bytes = source_load(source, source_whole(source), error);
    if (bytes == nullptr)
        return nullptr;
    g_autoptr(Save) save = g_new(Save, 1);
    *save = (Save){.game = *data,
                   .worlds = {[WORLD_PLANET] = {"world", .side = PLANET_SIDE},
                              [WORLD_DAGOBAH] = {"dagobah", .start = DAGOBAH_START}},
                   .arena = arena_new(),
                   .bytes = bytes};
    save->game.zones =
        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(ZoneRecord)), data->zones->len);
    save->game.zones_unreadable = false;
    save->game.usage = usage_new(&save->game);

    RetroarcError failure;
    SaveInput input = {save, data, cursor_over(bytes->bytes, bytes->size, 0),
                       data->dialect == DIALECT_DTA, reader_of(data, &failure)};
    const bool is_read =
        read_parts(&input, &(SaveParts){source, entries, .problems = problems}, error);
    if (input.reader.failed)
        *error = failure;
    if (!is_read || input.reader.failed)
        return nullptr;
    for (const Sector *sector = nullptr; (sector = save_next_sector(save, sector)) != nullptr;)
        if (game_zone(&save->game, sector->zone) == nullptr)
            save_add_zone(&input, sector->zone, nullptr);
    return g_steal_pointer(&save);
}
