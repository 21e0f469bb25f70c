/* One step of a walkthrough, in words. */
#include "games/adventure/save/views.h"

typedef struct {
    GString *out;
    Reader *reader;
    const Save *save;
    const Sector *sector;
} Sentence;

static void add_tile(const Sentence *text, const char *before, uint16_t tile)
{
    g_autofree char *name = game_tile_name(text->reader, tile);
    if (name != nullptr)
        g_string_append_printf(text->out, "%s%s", before, name);
    else
        g_string_append_printf(text->out, "%s%s (tile %u)", before,
                               tile == text->sector->npc ? "someone" : "an item", tile);
}

static void add_items(const Sentence *text, const char *before, const SectorItem *items)
{
    for (size_t i = 0; i < SECTOR_ITEMS && items[i].tile != NO_ID; i++)
        add_tile(text, i == 0 ? before : " and ", items[i].tile);
}

/* "sector 7,4 (2 east and 1 north of the town)". The game's own map has no numbers. */
static void add_place(const Sentence *text, const char *before, const Sector *sector)
{
    static const char *const CORNERS[] = {"north-west", "north-east", "south-west", "south-east"};
    GString *out = text->out;
    const Sector *town = route_town(text->save);
    g_string_append_printf(out, "%ssector %d,%d", before, sector->x, sector->y);
    if (sector_is_on_dagobah(sector))
        g_string_append_printf(out, " of Dagobah (its %s corner)",
                               CORNERS[sector - sector->world->sectors]);
    if (sector_is_on_dagobah(sector) || town == nullptr)
        return;
    const int east = sector->x - town->x;
    const int south = sector->y - town->y;
    g_string_append(out, " (");
    if (east != 0)
        g_string_append_printf(out, "%d %s%s", ABS(east), east > 0 ? "east" : "west",
                               south != 0 ? " and " : " of ");
    if (south != 0)
        g_string_append_printf(out, "%d %s of ", ABS(south), south > 0 ? "south" : "north");
    g_string_append(out, "the town)");
}

/* The game puts what it has dealt on a hotspot. What a script or a monster gives has none. */
static void add_spot(const Sentence *text, uint16_t tile)
{
    const Sector *sector = text->sector;
    for (size_t room = 0; tile != NO_ID && room < sector->rooms.count; room++) {
        const Zone *zone = game_zone(&text->save->game, sector->rooms.items[room])->saved;
        for (size_t i = 0; i < zone->hotspots.count; i++) {
            const Hotspot *spot = &zone->hotspots.items[i];
            if (spot->argument != tile || !spot->enabled ||
                hotspot_role(spot->type) == HOTSPOT_LEADS_TO_ZONE)
                continue;
            g_string_append(text->out, " Look ");
            if (spot->x > 0 || spot->y > 0) /* the corner holds what a script will bring out */
                g_string_append_printf(text->out, "at cell %u,%u ", spot->x, spot->y);
            g_string_append_printf(text->out, "in zone %u%s.", sector->rooms.items[room],
                                   room > 0 ? ", which is indoors" : "");
            return;
        }
    }
}

static void add_deed(const Sentence *text)
{
    static const char *const DIRECTIONS[] = {"north", "south", "east", "west"};
    const Sector *sector = text->sector;
    const bool has_npc = sector->npc != NO_ID;
    if (sector->needs[0].tile == NO_ID) {
        add_items(text, has_npc ? "Get " : "Find ", sector->gives);
        if (has_npc)
            add_tile(text, " from ", sector->npc);
        add_place(text, " in ", sector);
        return;
    }
    add_items(text, has_npc ? "Give " : "Use ", sector->needs);
    if (has_npc)
        add_tile(text, " to ", sector->npc);
    add_place(text, " in ", sector);
    if (sector->type == ZONE_GOAL) /* whose gifts only stand for the story's end */
        g_string_append(text->out, ", which is the mission's goal");
    else
        add_items(text, ", to get ", sector->gives);
    const Sector *other_end = route_other_end(text->save, sector);
    if (other_end != nullptr)
        add_place(text, ", to travel to ", other_end);
    if (sector_is_blockade(sector))
        g_string_append_printf(text->out, ", to open the way %s",
                               DIRECTIONS[sector->type - ZONE_FIRST_BLOCKADE]);
}

static bool has_given(const Sector *giver, uint16_t tile)
{
    return giver->gives[giver->gives[0].tile == tile ? 0 : 1].is_done;
}

static void add_remarks(const Sentence *text)
{
    const Sector *sector = text->sector;
    add_spot(text, sector->npc != NO_ID             ? sector->npc
                   : sector->needs[0].tile != NO_ID ? sector->needs[0].tile
                                                    : sector->gives[0].tile);
    for (size_t i = 0; i < SECTOR_ITEMS; i++) {
        const SectorItem need = sector->needs[i];
        if (need.tile == NO_ID || hero_holds(&text->save->hero, need.tile))
            continue;
        const Sector *giver = route_giver(text->save, need.tile);
        if (need.is_done) {
            add_tile(text, " You have already handed over ", need.tile);
            g_string_append_c(text->out, '.');
        } else if (giver != nullptr && has_given(giver, need.tile) &&
                   text->save->hero.sector != nullptr) {
            add_tile(text, " You have had ", need.tile);
            g_string_append(text->out, " and no longer carry it, so it seems to have been used.");
        } else if (giver == nullptr) {
            add_tile(text, " The save does not tell where to get ", need.tile);
            g_string_append(text->out, text->save->game.dialect == DIALECT_DAW
                                           ? "; ask in the town first."
                                           : ".");
        }
    }
}

char *walkthrough_step(Reader *reader, const Save *save, const Task *task)
{
    const Sentence text = {g_string_new(nullptr), reader, save, task->sector};
    add_deed(&text);
    g_string_append_c(text.out, '.');
    if (!task->is_done)
        add_remarks(&text);
    return g_string_free(text.out, FALSE);
}

char *walkthrough_mission(Reader *reader, const Save *save)
{
    enum { REMINDER = 2, BRIEFING = 3 };
    Puzzle mission;
    if (!game_puzzle(reader, save->mission, &mission))
        return nullptr;
    const RawText text = mission.texts[mission.texts[BRIEFING].size > 0 ? BRIEFING : REMINDER];
    return text.size > 0 ? game_dialogue(reader, text) : game_puzzle_name(reader, save->mission);
}
