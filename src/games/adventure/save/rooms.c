/* The state of each zone of a world, and of the rooms behind its doors. */
#include "games/adventure/save/save_input.h"

enum { YODA_MONSTER_SIZE = 92, INDY_MONSTER_SIZE = 32 };

typedef struct {
    uint16_t id;
    Zone *saved;
} Room;

size_t input_count(SaveInput *input)
{
    const int count = input_int(input);
    if (count < 0 || count > LIMIT_ZONE_OBJECTS)
        cursor_fail(&input->cursor, "a count is past the limit");
    return input->cursor.problem == nullptr ? (size_t)count : 0;
}

void save_add_zone(SaveInput *input, int zone, const Zone *saved)
{
    ZoneRecord *record = &g_array_index(input->save->game.zones, ZoneRecord, zone);
    /* A room with several doors is there several times. */
    if (record->saved != nullptr && record->saved->grid.size > 0)
        return;
    *record = *game_zone(input->data, zone);
    record->saved = saved;
}

static void read_grid(SaveInput *input, const Zone *original, Zone *saved)
{
    for (size_t i = 0; i < 4; i++) /* its counters, and the door that was used */
        input_int(input);
    cursor_take(&input->cursor, input->is_yoda ? 4 : 0);
    const size_t size = zone_grid_size(&original->header);
    const uint8_t *cells = cursor_take(&input->cursor, size);
    saved->grid = (RawText){cells, cells != nullptr ? size : 0};
    for (size_t i = 0; i < saved->grid.size / 2; i++) {
        const int tile = tile_list_at(saved->grid, i);
        if (tile != NO_ID && (size_t)tile >= input->data->tile_count)
            cursor_note_problem(&input->cursor,
                                "a zone has a tile that does not exist, and is drawn without it");
    }
}

/* Indiana Jones saves no type or place, so the hotspots that the game has added are left out. */
static void read_hotspots(SaveInput *input, const Zone *original, Zone *saved)
{
    Cursor *cursor = &input->cursor;
    const size_t count = input_count(input);
    saved->hotspots.items = arena_alloc(input->save->arena, count, sizeof(Hotspot));
    for (size_t i = 0; i < count; i++) {
        const bool is_original = i < original->hotspots.count;
        Hotspot spot = is_original ? original->hotspots.items[i] : (Hotspot){};
        spot.enabled = cursor_u16(cursor);
        spot.argument = cursor_u16(cursor);
        if (input->is_yoda) {
            spot.type = cursor_u32(cursor);
            spot.x = cursor_u16(cursor);
            spot.y = cursor_u16(cursor);
        }
        if (input->is_yoda || is_original)
            saved->hotspots.items[saved->hotspots.count++] = spot;
    }
}

static void read_monsters(SaveInput *input, const Zone *original, Zone *saved)
{
    const size_t count = input_count(input);
    saved->monsters.items = arena_alloc(input->save->arena, count, sizeof(Monster));
    saved->monsters.count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes =
            cursor_take(&input->cursor, input->is_yoda ? YODA_MONSTER_SIZE : INDY_MONSTER_SIZE);
        if (bytes == nullptr || little_u16(bytes) == NO_ID) /* it is dead */
            continue;
        Monster monster = i < original->monsters.count ? original->monsters.items[i] : (Monster){};
        monster.character = little_u16(bytes);
        monster.x = little_u16(bytes + 2);
        monster.y = little_u16(bytes + 4);
        saved->monsters.items[saved->monsters.count++] = monster;
    }
}

static Zone *read_zone(SaveInput *input, const Zone *original, bool is_visited)
{
    Arena *arena = input->save->arena;
    Zone *saved = arena_alloc(arena, 1, sizeof *saved);
    if (is_visited)
        read_grid(input, original, saved);
    input_int(input);
    read_hotspots(input, original, saved);
    if (!is_visited) {
        saved->monsters.count = original->monsters.count;
        saved->monsters.items =
            arena_copy(arena, original->monsters.items, original->monsters.count * sizeof(Monster));
        return saved;
    }
    read_monsters(input, original, saved);
    for (size_t actions = input_count(input); actions > 0; actions--)
        input_int(input);
    return saved;
}

/* Appends the zone, and then each behind its doors, to `rooms`. */
static void read_room(SaveInput *input, uint16_t id, unsigned depth, GArray *rooms)
{
    Cursor *cursor = &input->cursor;
    const ZoneRecord *record = game_zone(input->data, id);
    if (depth > LIMIT_ROOM_DEPTH || rooms->len >= LIMIT_ZONE_OBJECTS)
        cursor_fail(cursor, "its rooms lead to each other without end");
    const uint16_t saved_id = cursor_u16(cursor);
    if (saved_id != id && saved_id != 0)
        cursor_fail(cursor, "it has another zone here than was expected");
    if (record == nullptr)
        cursor_fail(cursor, "it has a room that does not exist");
    const bool is_visited = input_int(input) != 0;
    if (cursor->problem != nullptr)
        return;
    RetroarcError error;
    g_autoptr(Zone) original = zone_load(input->data, record, ZONE_OBJECTS, nullptr, &error);
    if (original == nullptr) {
        reader_fail(&input->reader, &error);
        cursor_fail(cursor, "its data file cannot be read");
        return;
    }
    const Room room = {id, read_zone(input, original, is_visited)};
    g_array_append_val(rooms, room);
    for (size_t i = 0; i < room.saved->hotspots.count && cursor->problem == nullptr; i++) {
        const Hotspot *spot = &room.saved->hotspots.items[i];
        if (spot->type == HOTSPOT_DOOR_IN && spot->argument != NO_ID)
            read_room(input, spot->argument, depth + 1, rooms);
    }
}

static void keep_rooms(SaveInput *input, Sector *sector, const GArray *rooms)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(nullptr, nullptr);
    sector->rooms.count = 0;
    sector->rooms.items = arena_alloc(input->save->arena, rooms->len, sizeof(uint16_t));
    for (size_t i = 0; i < rooms->len; i++) {
        const Room *room = &g_array_index(rooms, Room, i);
        if (g_hash_table_add(listed, (void *)game_zone(input->data, room->id)))
            sector->rooms.items[sector->rooms.count++] = room->id;
        save_add_zone(input, room->id, room->saved);
    }
}

/* nullptr at the end of the list, and after a problem. */
static Sector *read_place(SaveInput *input, World *world)
{
    const int row = input_int(input);
    const int column = input_int(input);
    if (row == -1 || column == -1)
        return nullptr;
    /* Real saves count these in three ways, so it is the zone that tells the sector. */
    Cursor ahead = input->cursor;
    const uint16_t zone = cursor_u16(&ahead);
    const bool is_place =
        (unsigned)row < PLANET_SIDE && (unsigned)column < PLANET_SIDE && zone != NO_ID;
    for (size_t i = 0; is_place && ahead.problem == nullptr && i < world_size(world); i++)
        if (world->sectors[i].zone == zone && world->sectors[i].rooms.count == 0)
            return &world->sectors[i];
    cursor_fail(&input->cursor,
                ahead.problem != nullptr ? ahead.problem : "no sector's zone starts here");
    return nullptr;
}

void rooms_read(SaveInput *input, World *world)
{
    g_autoptr(GArray) rooms = g_array_new(FALSE, FALSE, sizeof(Room));
    for (Sector *sector = read_place(input, world); sector != nullptr;) {
        g_array_set_size(rooms, 0);
        read_room(input, sector->zone, 0, rooms);
        sector->rooms.count = 1;
        /* Nothing gives a record's size, so only a good start of the next shows that it was right.
         */
        Sector *next = read_place(input, world);
        if (input->cursor.problem != nullptr)
            g_array_set_size(rooms, 0);
        keep_rooms(input, sector, rooms);
        sector = next;
    }
}
