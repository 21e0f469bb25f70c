#include "games/adventure/model/usage.h"

#include "games/adventure/model/vocabulary.h"
#include "games/adventure/model/zone.h"

#include <pthread.h>

/* By id, an array of the ids of its users; or nullptr if it has none. */
typedef GPtrArray *Relation;

struct Usage {
    Reader reader; /* failed if any of the game could not be read */
    RetroarcError error;
    bool zones_are_missing; /* in part */
    bool doors_are_missing;
    pthread_mutex_t lock; /* held while it is being built */
    atomic_bool built;
    Relation users[USED_KINDS][USER_KINDS];
    Relation entered_from;
    Relation outside_of;
    GArray **exits; /* by zone; nullptr for one with none */
};

/* Users must come in rising order. Repeats are dropped, and so is NO_ID. */
static void relation_add(Relation *relation, int id, int user)
{
    if (id < 0 || id >= NO_ID)
        return;
    if ((guint)id >= (*relation)->len)
        g_ptr_array_set_size(*relation, id + 1);
    GArray **users = (GArray **)&(*relation)->pdata[id];
    if (*users == nullptr)
        *users = g_array_new(FALSE, FALSE, sizeof user);
    if ((*users)->len == 0 || g_array_index(*users, int, (*users)->len - 1) != user)
        g_array_append_val(*users, user);
}

static IdList relation_users(const Relation *relation, int id)
{
    const GArray *users = (guint)id < (*relation)->len ? (*relation)->pdata[id] : nullptr;
    return users != nullptr ? (IdList){(const void *)users->data, users->len} : (IdList){};
}

static void relation_init(Relation *relation)
{
    *relation = g_ptr_array_new();
}

static void relation_clear(Relation *relation)
{
    for (size_t id = 0; id < (*relation)->len; id++)
        g_clear_pointer(&(*relation)->pdata[id], g_array_unref);
    g_ptr_array_unref(*relation);
}

static void append_exit(Usage *usage, int from, Exit exit)
{
    if (usage->exits[from] == nullptr)
        usage->exits[from] = g_array_new(FALSE, FALSE, sizeof exit);
    g_array_append_val(usage->exits[from], exit);
}

static void add_exit(Usage *usage, int from, Exit exit)
{
    append_exit(usage, from, exit);
    if (strcmp(exit.type, hotspot_type_name(HOTSPOT_DOOR_OUT)) != 0)
        relation_add(&usage->entered_from, exit.zone, from);
}

static void index_objects(Usage *usage, int id, const Zone *zone)
{
    Relation *tiles = &usage->users[USED_TILE][USER_ZONE];
    for (size_t i = 0; i < zone->hotspots.count; i++) {
        const Hotspot *spot = &zone->hotspots.items[i];
        if (hotspot_role(spot->type) == HOTSPOT_HOLDS_TILE)
            relation_add(tiles, spot->argument, id);
        if (spot->type == HOTSPOT_DOOR_IN)
            relation_add(&usage->outside_of, spot->argument, id);
        /* Where a door out leads is filled in once all the doors in are known. */
        if ((hotspot_role(spot->type) == HOTSPOT_LEADS_TO_ZONE && spot->argument != NO_ID) ||
            spot->type == HOTSPOT_DOOR_OUT)
            add_exit(usage, id,
                     (Exit){hotspot_type_name(spot->type), spot->x, spot->y,
                            spot->type == HOTSPOT_DOOR_OUT ? -1 : spot->argument, -1});
    }
    for (size_t i = 0; i < zone->monsters.count; i++) {
        const Monster *monster = &zone->monsters.items[i];
        relation_add(&usage->users[USED_CHARACTER][USER_ZONE], monster->character, id);
        relation_add(tiles, monster_loot(monster), id);
    }
    for (TileList list = 0; list < LIST_COUNT; list++)
        for (size_t i = 0; i < zone->tile_lists[list].size / 2; i++)
            relation_add(tiles, tile_list_at(zone->tile_lists[list], i), id);
}

/* The cell is that of the first condition which the hero meets by being somewhere. */
static Exit script_exit(const Zone *zone, size_t index, int target)
{
    static const char *const PLACED[] = {"standing_on", "bump", "hero_at", "item_used", nullptr};
    const Action *action = &zone->actions.items[index];
    for (size_t i = 0; i < action->conditions.count; i++) {
        const Step *step = &action->conditions.items[i];
        if (step->meaning != nullptr && g_strv_contains(PLACED, step->meaning->name))
            return (Exit){"script", step->arguments[0], step->arguments[1], target, (int)index};
    }
    return (Exit){"script", -1, -1, target, (int)index};
}

static void index_step(Usage *usage, int id, const Zone *zone, size_t action, const Step *step)
{
    for (size_t i = 0; i < opcode_argument_count(step->meaning); i++) {
        const ArgumentKind kind = step->meaning->arguments[i]->kind;
        const int value = step->arguments[i];
        if (kind == ARGUMENT_TILE || kind == ARGUMENT_SOUND)
            relation_add(&usage->users[kind == ARGUMENT_TILE ? USED_TILE : USED_SOUND][USER_SCRIPT],
                         value, id);
        else if (kind == ARGUMENT_MONSTER && (guint)value < zone->monsters.count)
            relation_add(&usage->users[USED_CHARACTER][USER_SCRIPT],
                         zone->monsters.items[value].character, id);
        else if (kind == ARGUMENT_ZONE && value >= 0)
            add_exit(usage, id, script_exit(zone, action, value));
    }
}

static void index_zone(Usage *usage, const ZoneRecord *record)
{
    const Game *game = usage->reader.game;
    RetroarcError error;
    g_autoptr(Blob) grid = zone_load_grid(game, record, &error);
    for (size_t i = 0; grid != nullptr && i < grid->size / 2; i++)
        relation_add(&usage->users[USED_TILE][USER_ZONE], zone_grid_tile(game, grid, i),
                     record->id);
    g_autoptr(Zone) zone = zone_load(game, record, ZONE_ALL & ~ZONE_ACTION_NAMES, nullptr, &error);
    if (grid == nullptr || zone == nullptr)
        reader_fail(&usage->reader, &error);
    if (zone == nullptr)
        zone = zone_load(game, record, ZONE_OBJECTS, nullptr, &error);
    usage->doors_are_missing |= zone == nullptr;
    if (zone == nullptr)
        return;
    index_objects(usage, record->id, zone);
    for (size_t i = 0; i < zone->actions.count; i++) {
        const Action *action = &zone->actions.items[i];
        for (size_t step = 0; step < action_length(action); step++)
            index_step(usage, record->id, zone, i, action_step(action, step));
    }
}

static void resolve_doors_out(Usage *usage, int zone)
{
    g_autoptr(GArray) unresolved = g_steal_pointer(&usage->exits[zone]);
    const IdList outside = relation_users(&usage->outside_of, zone);
    for (size_t i = 0; unresolved != nullptr && i < unresolved->len; i++) {
        Exit exit = g_array_index(unresolved, Exit, i);
        const bool is_door_out = exit.zone < 0;
        const size_t count = is_door_out ? MIN(outside.count, MOST_WAYS_OUT) : 1;
        for (size_t way = 0; way < count; way++) {
            if (is_door_out)
                exit.zone = outside.ids[way];
            append_exit(usage, zone, exit);
        }
    }
}

static void index_catalog(Usage *usage)
{
    Reader *reader = &usage->reader;
    for (int id = 0; id < (int)game_record_count(reader, TAG_CHAR); id++) {
        Character character;
        if (!game_character(reader, id, &character))
            continue;
        for (size_t i = 0; i < CHARACTER_FRAMES; i++)
            relation_add(&usage->users[USED_TILE][USER_CHARACTER], character.frames[i], id);
        game_character_strength(reader, id, &character);
        relation_add(&usage->users[character.kind == CHARACTER_WEAPON ? USED_SOUND : USED_CHARACTER]
                                  [USER_CHARACTER],
                     character.reference, id);
    }
    for (int id = 0; id < (int)game_record_count(reader, TAG_PUZ2); id++) {
        Puzzle puzzle;
        for (size_t i = 0; i < G_N_ELEMENTS(puzzle.items) && game_puzzle(reader, id, &puzzle); i++)
            relation_add(&usage->users[USED_TILE][USER_PUZZLE], puzzle_item(&puzzle, i), id);
    }
}

static void for_each_relation(Usage *usage, void (*visit)(Relation *relation))
{
    for (Used used = 0; used < USED_KINDS; used++)
        for (User user = 0; user < USER_KINDS; user++)
            visit(&usage->users[used][user]);
    visit(&usage->entered_from);
    visit(&usage->outside_of);
}

static void build(Usage *usage)
{
    const Game *game = usage->reader.game;
    usage->exits = g_new0(GArray *, game->zones->len);
    usage->doors_are_missing = !reader_require(&usage->reader, !game->zones_unreadable);
    for (int id = 0; id < (int)game->zones->len; id++)
        if (game_zone(game, id) != nullptr)
            index_zone(usage, game_zone(game, id));
    usage->zones_are_missing = usage->reader.failed;
    index_catalog(usage);
    for (int id = 0; id < (int)game->zones->len; id++)
        resolve_doors_out(usage, id);
}

static void clear(Usage *usage)
{
    for_each_relation(usage, relation_clear);
    for (size_t zone = 0; usage->exits != nullptr && zone < usage->reader.game->zones->len; zone++)
        g_clear_pointer(&usage->exits[zone], g_array_unref);
    g_clear_pointer(&usage->exits, g_free);
}

/* nullptr after a passing failure. */
static const Usage *built_usage(Reader *reader)
{
    Usage *usage = reader->game->usage;
    if (usage->built)
        return usage;
    pthread_mutex_lock(&usage->lock);
    if (!usage->built) {
        usage->reader = reader_of(reader->game, &usage->error);
        for_each_relation(usage, relation_init);
        build(usage);
        usage->built = !usage->reader.failed || !error_is_passing(&usage->error);
    }
    const bool is_built = usage->built;
    if (!is_built) {
        reader_fail(reader, &usage->error);
        clear(usage);
    }
    pthread_mutex_unlock(&usage->lock);
    return is_built ? usage : nullptr;
}

Usage *usage_new(const Game *game)
{
    Usage *usage = g_new(Usage, 1);
    *usage = (Usage){reader_of(game, &usage->error), .lock = PTHREAD_MUTEX_INITIALIZER};
    return usage;
}

void usage_free(Usage *usage)
{
    if (usage->built)
        clear(usage);
    g_free(usage);
}

/* With the first error that building the index met. */
static void fail_if(bool is_partial, Reader *reader)
{
    if (is_partial)
        reader_fail(reader, &reader->game->usage->error);
}

IdList usage_users(Reader *reader, Used used, int id, User user)
{
    const Usage *usage = built_usage(reader);
    if (usage == nullptr)
        return (IdList){};
    fail_if(usage->reader.failed, reader);
    return relation_users(&usage->users[used][user], id);
}

const GArray *usage_exits(Reader *reader, int zone)
{
    const Usage *usage = built_usage(reader);
    if (usage == nullptr)
        return nullptr;
    fail_if(usage->zones_are_missing, reader);
    return usage->exits[zone];
}

IdList usage_entered_from(Reader *reader, int zone)
{
    const Usage *usage = built_usage(reader);
    if (usage == nullptr)
        return (IdList){};
    fail_if(usage->zones_are_missing, reader);
    return relation_users(&usage->entered_from, zone);
}

IdList usage_outside_of(Reader *reader, int zone)
{
    const Usage *usage = built_usage(reader);
    if (usage == nullptr)
        return (IdList){};
    const IdList outside = relation_users(&usage->outside_of, zone);
    /* The first door in is all that a map needs, and nearly every room has only one. */
    fail_if(usage->doors_are_missing && outside.count == 0, reader);
    return outside;
}
