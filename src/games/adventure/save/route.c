#include "games/adventure/save/route.h"

typedef struct {
    const Save *save;
    GArray *tasks;
    GHashTable *played; /* the sectors of those */
    bool is_in_present; /* all that the player has done has been played again */
} Play;

const Sector *route_town(const Save *save)
{
    for (const Sector *sector = nullptr; (sector = save_next_sector(save, sector)) != nullptr;)
        if (sector->type == ZONE_TOWN && !sector_is_on_dagobah(sector))
            return sector;
    return nullptr;
}

static bool has_tile(const SectorItem *items, uint16_t tile)
{
    return tile != NO_ID && (items[0].tile == tile || items[1].tile == tile);
}

const Sector *route_giver(const Save *save, uint16_t tile)
{
    for (const Sector *sector = nullptr; (sector = save_next_sector(save, sector)) != nullptr;)
        if (has_tile(sector->gives, tile))
            return sector;
    return nullptr;
}

const Sector *route_other_end(const Save *save, const Sector *journey)
{
    if (journey->type != ZONE_TRAVEL_START && journey->type != ZONE_TRAVEL_END)
        return nullptr;
    const uint32_t wanted =
        journey->type == ZONE_TRAVEL_START ? ZONE_TRAVEL_END : ZONE_TRAVEL_START;
    for (const Sector *sector = nullptr; (sector = save_next_sector(save, sector)) != nullptr;)
        if (sector->type == wanted && sector->needs[0].tile == journey->needs[0].tile)
            return sector;
    return nullptr;
}

bool hero_holds(const Hero *hero, uint16_t tile)
{
    for (size_t i = 0; i < hero->inventory.count; i++)
        if (hero->inventory.items[i] == tile)
            return true;
    return false;
}

/* The far end of a journey asks for nothing more than its start has had. */
static bool has_task(const Sector *sector)
{
    return sector->type != ZONE_TRAVEL_END &&
           (sector->needs[0].tile != NO_ID || sector->gives[0].tile != NO_ID);
}

/* Some zones give their item without marking what they needed as handed over. */
static bool is_done(const Sector *sector)
{
    const bool has_given =
        sector->type != ZONE_GOAL && sector->gives[0].tile != NO_ID && sector->gives[0].is_done;
    return has_given || sector_is_solved(sector);
}

/* A find that nothing needs, such as the Force, may be in hand though its sector does not say so.
 */
static bool is_in_hand(const Save *save, const Sector *sector, TaskState state)
{
    return state == TASK_OPTIONAL && hero_holds(&save->hero, sector->gives[0].tile);
}

static bool is_optional(const Save *save, const Sector *sector)
{
    for (const Sector *other = nullptr; (other = save_next_sector(save, other)) != nullptr;)
        if (has_tile(other->needs, sector->gives[0].tile))
            return false;
    return sector->needs[0].tile == NO_ID && !sector_is_on_dagobah(sector);
}

static void reach(GPtrArray *reached, const Sector *sector)
{
    if (sector != nullptr && !g_ptr_array_find(reached, sector, nullptr))
        g_ptr_array_add(reached, (void *)sector);
}

/* Adds all that can be reached from `start`, nearest first. A closed blockade leads nowhere. */
static void reach_all(const Play *play, GPtrArray *reached, const Sector *start)
{
    size_t next = reached->len;
    for (reach(reached, start); next < reached->len; next++) {
        const Sector *from = reached->pdata[next];
        const bool is_open = g_hash_table_contains(play->played, from);
        if (sector_is_blockade(from) && !is_open)
            continue;
        reach(reached, world_sector(from->world, from->x, from->y - 1));
        reach(reached, world_sector(from->world, from->x, from->y + 1));
        reach(reached, world_sector(from->world, from->x - 1, from->y));
        reach(reached, world_sector(from->world, from->x + 1, from->y));
        if (is_open || from->type == ZONE_TRAVEL_END)
            reach(reached, route_other_end(play->save, from));
    }
}

/* What no sector gives is taken to be at hand; the walkthrough says that it is not known where. */
static bool has_what_it_needs(const Play *play, const Sector *sector)
{
    for (size_t i = 0; i < SECTOR_ITEMS; i++) {
        const SectorItem need = sector->needs[i];
        const Sector *giver = route_giver(play->save, need.tile);
        const bool is_had_now = need.is_done || hero_holds(&play->save->hero, need.tile);
        if (giver != nullptr && !g_hash_table_contains(play->played, giver) &&
            !(play->is_in_present && is_had_now))
            return false;
    }
    return true;
}

static void add_task(Play *play, const Sector *sector, TaskState state)
{
    const Task task = {sector, state, is_done(sector) || is_in_hand(play->save, sector, state)};
    g_array_append_val(play->tasks, task);
    g_hash_table_add(play->played, (void *)sector);
}

static bool is_waiting(const Play *play, const Sector *sector, TaskState state)
{
    return has_task(sector) && !g_hash_table_contains(play->played, sector) &&
           (state != TASK_DONE || is_done(sector)) &&
           (state == TASK_OPTIONAL) == is_optional(play->save, sector);
}

/* The nearest task that can be played, or nullptr. The goal, which ends the game, comes last. */
static const Sector *next_task(const Play *play, const Sector *place, TaskState state)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    /* The hero's ship flies between Dagobah and the town. Yoda is to be seen first. */
    for (const Sector *sector = nullptr;
         (sector = save_next_sector(play->save, sector)) != nullptr;)
        if (sector_is_on_dagobah(sector))
            reach(reached, sector);
    reach_all(play, reached, place);
    reach_all(play, reached, route_town(play->save));
    const Sector *goal = nullptr;
    for (size_t i = 0; i < reached->len; i++) {
        const Sector *sector = reached->pdata[i];
        if (!is_waiting(play, sector, state) || !has_what_it_needs(play, sector))
            continue;
        if (sector->type != ZONE_GOAL)
            return sector;
        goal = sector;
    }
    return goal;
}

static void play_all(Play *play, const Sector *place, TaskState state)
{
    while ((place = next_task(play, place, state)) != nullptr)
        add_task(play, place, state);
}

static void add_the_rest(Play *play, TaskState wanted, TaskState state)
{
    for (const Sector *sector = nullptr;
         (sector = save_next_sector(play->save, sector)) != nullptr;)
        if (is_waiting(play, sector, wanted))
            add_task(play, sector, state);
}

GArray *route_plan(const Save *save)
{
    g_autoptr(GHashTable) played = g_hash_table_new(nullptr, nullptr);
    Play play = {save, g_array_new(FALSE, FALSE, sizeof(Task)), played, false};
    play_all(&play, nullptr, TASK_DONE);
    add_the_rest(&play, TASK_DONE, TASK_DONE);
    play.is_in_present = true;
    play_all(&play, save->hero.sector, TASK_TO_DO);
    add_the_rest(&play, TASK_TO_DO, TASK_OUT_OF_REACH);
    add_the_rest(&play, TASK_OPTIONAL, TASK_OPTIONAL);
    return play.tasks;
}
