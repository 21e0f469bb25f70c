/* data/save.json. */
#include "games/adventure/save/views.h"

static json_t *id_or_null(uint16_t id)
{
    return id != NO_ID ? json_integer(id) : json_null();
}

static json_t *item_tiles(const SectorItem *items)
{
    json_t *tiles = json_array();
    for (size_t i = 0; i < SECTOR_ITEMS; i++)
        if (items[i].tile != NO_ID)
            json_append(&tiles, json_integer(items[i].tile));
    return tiles;
}

static json_t *sector_json(const Sector *sector)
{
    json_t *rooms = json_array();
    for (size_t i = 1; i < sector->rooms.count; i++)
        json_append(&rooms, json_integer(sector->rooms.items[i]));
    /* clang-format off */
    return json_pack("{s:s, s:i, s:i, s:i, s:s, s:b, s:b, s:o, s:o, s:o, s:o}",
                     "world", sector->world->name, "x", sector->x, "y", sector->y,
                     "zone", sector->zone, "type", zone_type_name(sector->type),
                     "visited", sector->is_visited, "solved", sector_is_solved(sector),
                     "npc", id_or_null(sector->npc), "needs", item_tiles(sector->needs),
                     "gives", item_tiles(sector->gives), "rooms", rooms);
    /* clang-format on */
}

static json_t *hero_json(const Hero *hero)
{
    const Sector *sector = hero->sector;
    if (sector == nullptr)
        return json_null();
    /* clang-format off */
    return json_pack("{s:s, s:i, s:i, s:i, s:{s:i, s:i}, s:i}",
                     "world", sector->world->name, "x", sector->x, "y", sector->y,
                     "zone", hero->zone, "cell", "x", hero->x, "y", hero->y, "health", hero->health);
    /* clang-format on */
}

static json_t *step_json(Reader *reader, const Save *save, const Task *task)
{
    const Sector *sector = task->sector;
    /* clang-format off */
    return json_pack("{s:s, s:i, s:i, s:b, s:b, s:b, s:o}",
                     "world", sector->world->name, "x", sector->x, "y", sector->y,
                     "done", task->is_done, "optional", task->state == TASK_OPTIONAL,
                     "reachable", task->state != TASK_OUT_OF_REACH,
                     "text", json_take_string(walkthrough_step(reader, save, task)));
    /* clang-format on */
}

bool save_write_json(GString *out, const Save *save, RetroarcError *error)
{
    Reader reader = reader_of(&save->game, error);
    g_autoptr(json_t) inventory = json_array();
    for (size_t i = 0; i < save->hero.inventory.count; i++) {
        const int tile = save->hero.inventory.items[i];
        json_append(&inventory, json_pack("{s:i, s:o}", "tile", tile, "name",
                                          json_take_string(game_tile_name(&reader, tile))));
    }
    g_autoptr(json_t) sectors = json_array();
    for (const Sector *sector = nullptr; (sector = save_next_sector(save, sector)) != nullptr;)
        json_append(&sectors, sector_json(sector));
    g_autoptr(json_t) steps = json_array();
    g_autoptr(GArray) tasks = route_plan(save);
    for (size_t i = 0; i < tasks->len; i++)
        json_append(&steps, step_json(&reader, save, &g_array_index(tasks, Task, i)));

    const JsonList lists[] = {json_list_of("inventory", inventory),
                              json_list_of("sectors", sectors), json_list_of("steps", steps)};
    /* clang-format off */
    json_t *head = json_pack("{s:I, s:s?, s:o, s:o, s:o}",
                             "seed", (json_int_t)save->seed,
                             "planet", save->game.dialect == DIALECT_DTA ? planet_name(save->planet) : nullptr,
                             "mission", id_or_null((uint16_t)save->mission),
                             "briefing", json_take_string(walkthrough_mission(&reader, save)),
                             "hero", hero_json(&save->hero));
    /* clang-format on */
    return json_write_object(out, head, lists, G_N_ELEMENTS(lists), error) && !reader.failed;
}
