/* What the games need of their data: docs/formats/desktop-adventures.md. */
#include "games/adventure/edit/edit.h"

#include "games/adventure/model/texts.h"
#include "games/adventure/model/vocabulary.h"

#include <stdarg.h>

typedef struct {
    const Model *model;
    size_t counts[FAMILY_COUNT];
    json_t *known; /* faults that are not to be refused, as keys; gets all if `job` is nullptr */
    EditJob *job;
    /* What is being looked at. The place is no part of a fault's key, since edits shift it. */
    Family family;
    size_t id;
    bool is_script;
    bool is_advice; /* the fault shows only in some games */
    char place[48];
} Rules;

G_GNUC_PRINTF(3, 4)
static void require(Rules *rules, bool holds, const char *format, ...)
{
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *noun = family_noun(rules->family);
    g_autofree char *key = g_strdup_printf("%s %zu: %s", noun, rules->id, fault);
    if (rules->job != nullptr && json_object_get(rules->known, key) == nullptr) {
        g_autofree char *name = zone_file_name(rules->model->game, (unsigned)rules->id,
                                               rules->is_script ? ".txt" : ".tmj");
        g_autofree char *path =
            rules->family != FAMILY_ZONE
                ? g_strdup_printf("data/%ss.json", noun)
                : g_strconcat(rules->is_script ? "scripts/" : "maps/", name, nullptr);
        if (rules->is_advice)
            job_say(rules->job, RETROARC_ADVICE, "", "%s: %s%s", path, rules->place, fault);
        else
            job_refuse(rules->job, path, "%s%s", rules->place,
                       rules->family == FAMILY_ZONE ? fault : key);
    }
    json_object_set_new(rules->known, key, json_true());
}

static void require_record(Rules *rules, const char *who, Family family, int id)
{
    RetroarcError ignored; /* the game is intact */
    Reader reader = reader_of(rules->model->game, &ignored);
    require(rules,
            (size_t)id < rules->counts[family] ||
                (family == FAMILY_SOUND && id >= 0 && game_has_sound(&reader, id)),
            "%s names %s %d, which the game does not have", who, family_noun(family), id);
}

static void require_inside(Rules *rules, const char *who, const Zone *zone, int x, int y)
{
    require(rules, x >= 0 && y >= 0 && x < zone->header.width && y < zone->header.height,
            "%s at %d,%d is outside the map", who, x, y);
}

static bool is_named(const char *name)
{
    return strcmp(name, "unknown") != 0;
}

static bool has_way_out(const Zone *zone)
{
    for (size_t i = 0; i < zone->hotspots.count; i++)
        if (zone->hotspots.items[i].type == HOTSPOT_DOOR_OUT)
            return true;
    return false;
}

/* Yoda Stories loads the zones of the planet that a game is on, and these: Dagobah, for the most
 * part. */
static bool is_always_loaded(const Rules *rules, size_t zone)
{
    static const uint16_t ZONES[] = {0, 76, 77, 93, 94, 95, 96, 266, 267, 271, 471, 535, 642};
    bool is_loaded = rules->model->game->dialect == DIALECT_DAW ||
                     rules->counts[FAMILY_ZONE] <= ZONES[G_N_ELEMENTS(ZONES) - 1];
    for (size_t i = 0; i < G_N_ELEMENTS(ZONES); i++)
        is_loaded |= ZONES[i] == zone;
    return is_loaded;
}

static void require_zone(Rules *rules, const char *who, int id)
{
    enum { SWAMP = 5 };
    require_record(rules, who, FAMILY_ZONE, id);
    if ((size_t)id >= rules->counts[FAMILY_ZONE] || is_always_loaded(rules, (size_t)id))
        return;
    const uint16_t here =
        ((const Zone *)model_record(rules->model, FAMILY_ZONE, rules->id))->header.planet;
    const uint16_t there =
        ((const Zone *)model_record(rules->model, FAMILY_ZONE, (size_t)id))->header.planet;
    const bool may_work = is_always_loaded(rules, rules->id) && there != SWAMP;
    rules->is_advice = may_work;
    require(rules, here == there && there != SWAMP,
            "%s leads to zone %d, which is loaded only in a game on the %s planet%s", who, id,
            planet_name(there),
            may_work         ? "; the demo's is snow"
            : there == SWAMP ? ", and none is; change its 'planet'"
                             : "; give both the same 'planet'");
    rules->is_advice = false;
}

static void check_hotspot(Rules *rules, const Zone *zone, const Hotspot *spot)
{
    char who[64];
    g_snprintf(who, sizeof who, "the %s hotspot", hotspot_type_name(spot->type));
    require_inside(rules, who, zone, spot->x, spot->y);
    g_snprintf(who, sizeof who, "the %s hotspot at %u,%u", hotspot_type_name(spot->type), spot->x,
               spot->y);
    require(rules, is_named(hotspot_type_name(spot->type)),
            "%s has type %u, which the game does not have", who, spot->type);
    const HotspotRole role = hotspot_role(spot->type);
    if (role == HOTSPOT_PLAIN || (spot->type == 0 && spot->argument == NO_ID))
        return;
    require(rules, spot->argument != NO_ID, "%s needs an int property '%s'", who,
            role == HOTSPOT_HOLDS_TILE ? "tile" : "zone");
    if (spot->argument != NO_ID && role == HOTSPOT_HOLDS_TILE)
        require_record(rules, who, FAMILY_TILE, spot->argument);
    else if (spot->argument != NO_ID)
        require_zone(rules, who, spot->argument);
    if (spot->type == HOTSPOT_DOOR_IN && spot->argument < rules->counts[FAMILY_ZONE])
        require(rules, has_way_out(model_record(rules->model, FAMILY_ZONE, spot->argument)),
                "%s leads to zone %u, which has no door-out, so it would do nothing", who,
                spot->argument);
}

static bool is_weapon(const Rules *rules, size_t id)
{
    return id < rules->counts[FAMILY_CHARACTER] &&
           ((const Character *)model_record(rules->model, FAMILY_CHARACTER, id))->kind ==
               CHARACTER_WEAPON;
}

static void check_monster(Rules *rules, const Zone *zone, const Monster *monster)
{
    char who[64];
    g_snprintf(who, sizeof who, "the monster at %u,%u", monster->x, monster->y);
    require_inside(rules, "the monster", zone, monster->x, monster->y);
    require_record(rules, who, FAMILY_CHARACTER, monster->character);
    require(rules, !is_weapon(rules, monster->character), "%s is character %u, which is a weapon",
            who, monster->character);
    if (monster_loot(monster) >= 0)
        require_record(rules, who, FAMILY_TILE, monster_loot(monster));
    for (size_t i = 0; i < MONSTER_WAYPOINTS; i++)
        if (waypoint_is_used(monster->waypoints[i]))
            require_inside(rules, "a monster's waypoint", zone, monster->waypoints[i][0],
                           monster->waypoints[i][1]);
}

/* `zone` is the one whose cells the step names. */
static void check_argument(Rules *rules, const Zone *zone, const Step *step, size_t index)
{
    const Argument *argument = step->meaning->arguments[index];
    const char *name = step->meaning->name;
    const int value = step->arguments[index];
    const char axis = argument->label[0];
    if (value == -1 && argument->minus_one != nullptr)
        return;
    if (argument->kind == ARGUMENT_ZONE)
        require_zone(rules, name, value);
    else if (argument->kind == ARGUMENT_TILE || argument->kind == ARGUMENT_SOUND)
        require_record(rules, name, argument->kind == ARGUMENT_TILE ? FAMILY_TILE : FAMILY_SOUND,
                       value);
    else if (argument->kind == ARGUMENT_HOTSPOT || argument->kind == ARGUMENT_MONSTER)
        require(rules,
                (size_t)value < (argument->kind == ARGUMENT_HOTSPOT ? zone->hotspots.count
                                                                    : zone->monsters.count),
                "%s names %s %d, which the zone does not have", name, argument->label, value);
    else if (axis != 'n')
        require(rules,
                value >= 0 && value < (axis == 'x'   ? zone->header.width
                                       : axis == 'y' ? zone->header.height
                                                     : ZONE_LAYERS),
                "%s has %s=%d, which is outside the zone", name, argument->label, value);
}

static void check_dialogue(Rules *rules, const Step *step)
{
    const size_t room = text_room(rules->model->game->dialect, TEXT_DIALOGUE);
    const bool speaks = opcode_speaks(step->meaning);
    require(rules, speaks == (step->text.size > 0),
            speaks ? "%s needs its words, on lines that start with >" : "%s speaks no words",
            step->meaning->name);
    require(rules, step->text.size <= room, "its dialogue takes %zu bytes, but at most %zu fit",
            step->text.size, room);
    size_t marks = 0;
    for (size_t i = 0; i < step->text.size; i++)
        marks += step->text.bytes[i] == PLACEHOLDER_REQUIRED ||
                 step->text.bytes[i] == PLACEHOLDER_REWARD;
    RetroarcError ignored;
    Reader reader = reader_of(rules->model->game, &ignored);
    g_autofree char *text = marks > 1 ? game_dialogue(&reader, step->text) : nullptr;
    const char *repeated = text != nullptr ? text_repeated_placeholder(text) : nullptr;
    require(rules, repeated == nullptr,
            "%s is in its dialogue twice, but the game fills in only the first", repeated);
}

static void check_step(Rules *rules, const Zone *zone, const Step *step)
{
    require(rules, step->meaning != nullptr, "the game has no opcode %u", step->opcode);
    const size_t count = opcode_argument_count(step->meaning);
    const bool goes_elsewhere = count > 0 && step->meaning->arguments[0]->kind == ARGUMENT_ZONE &&
                                (size_t)step->arguments[0] < rules->counts[FAMILY_ZONE];
    for (size_t i = 0; i < count; i++)
        check_argument(rules,
                       goes_elsewhere
                           ? model_record(rules->model, FAMILY_ZONE, (size_t)step->arguments[0])
                           : zone,
                       step, i);
    if (step->meaning != nullptr)
        check_dialogue(rules, step);
}

static void check_grid(Rules *rules, const Zone *zone)
{
    const ZoneHeader *header = &zone->header;
    bool has_tiles = false;
    require(rules, header->width == header->height && (header->width == 9 || header->width == 18),
            "the map's size is %ux%u, but a zone is 9x9 or 18x18", header->width, header->height);
    for (size_t i = 0; i < zone->grid.size / 2; i++) {
        const int tile = tile_list_at(zone->grid, i);
        has_tiles |= tile != NO_ID;
        if (tile != NO_ID && (size_t)tile >= rules->counts[FAMILY_TILE]) {
            g_snprintf(rules->place, sizeof rules->place,
                       "cell %zu,%zu: ", i / ZONE_LAYERS % header->width,
                       i / ZONE_LAYERS / header->width);
            require(rules, false, "the game has no tile %d", tile);
        }
    }
    rules->place[0] = '\0';
    require(rules, has_tiles, "every cell is empty, as when Tiled saves a map without its tileset");
}

static void check_zone(Rules *rules, const Zone *zone)
{
    check_grid(rules, zone);
    require(rules, is_named(zone_type_name(zone->header.type)),
            "the game has no 'type' of zone with the number %u", zone->header.type);
    require(rules,
            rules->model->game->dialect == DIALECT_DAW ||
                is_named(planet_name(zone->header.planet)),
            "the game has no 'planet' with the number %u", zone->header.planet);
    for (TileList list = 0; list < LIST_COUNT; list++)
        for (size_t i = 0; i < zone->tile_lists[list].size / 2; i++)
            require_record(rules, tile_list_name(list), FAMILY_TILE,
                           tile_list_at(zone->tile_lists[list], i));
    for (size_t i = 0; i < zone->hotspots.count; i++)
        check_hotspot(rules, zone, &zone->hotspots.items[i]);
    for (size_t i = 0; i < zone->monsters.count; i++)
        check_monster(rules, zone, &zone->monsters.items[i]);
    rules->is_script = true;
    for (size_t i = 0; i < zone->actions.count; i++) {
        for (size_t place = 0; place < action_length(&zone->actions.items[i]); place++) {
            const Step *step = action_step(&zone->actions.items[i], place);
            if (rules->job != nullptr && (place == 0 || step->line > 0))
                g_snprintf(rules->place, sizeof rules->place,
                           "%s %zu: ", step->line > 0 ? "line" : "action",
                           step->line > 0 ? step->line : i);
            check_step(rules, zone, step);
        }
    }
}

static void check_character(Rules *rules, const Character *character)
{
    bool has_frames = false;
    require(rules, is_named(character_kind_name(character->kind)),
            "the game has no 'kind' with the number %u", character->kind);
    require(rules, is_named(movement_name(character->movement)),
            "the game has no 'movement' with the number %u", character->movement);
    for (size_t i = 0; i < CHARACTER_FRAMES; i++) {
        has_frames |= character->frames[i] != NO_ID;
        if (character->frames[i] != NO_ID && character_uses_frame(character, i))
            require_record(rules, "a frame", FAMILY_TILE, character->frames[i]);
    }
    require(rules, has_frames, "it has no 'frames'");
    if (character->reference < 0 || !has_part(character->parts, TAG_CHWP))
        return;
    if (character->kind == CHARACTER_WEAPON)
        require_record(rules, "it", FAMILY_SOUND, character->reference);
    else
        require(rules, is_weapon(rules, (size_t)character->reference),
                "its 'weapon', %d, is not a weapon of the game", character->reference);
}

static void check_puzzle(Rules *rules, const Puzzle *puzzle)
{
    require(rules, is_named(puzzle_type_name((uint32_t)puzzle->type)),
            "the game has no 'type' with the number %d", puzzle->type);
    require(rules, puzzle->items[0] != NO_ID, "it has no 'items'");
    for (size_t i = 0; i < PUZZLE_ITEMS; i++)
        if (puzzle_item(puzzle, i) != NO_ID)
            require_record(rules, "it", FAMILY_TILE, puzzle->items[i]);
}

static void check_all(const Model *model, json_t *known, EditJob *job)
{
    Rules rules = {model, .known = known, .job = job};
    for (Family family = 0; family < FAMILY_COUNT; family++)
        rules.counts[family] = model_count(model, family);
    for (rules.family = 0; rules.family < FAMILY_COUNT; rules.family++) {
        for (rules.id = 0; rules.id < rules.counts[rules.family]; rules.id++) {
            const void *record = model_record(model, rules.family, rules.id);
            rules.is_script = false;
            rules.place[0] = '\0';
            if (!model_has(model, rules.family, rules.id))
                continue;
            require(&rules, rules.id == 0 || model_has(model, rules.family, rules.id - 1),
                    "there is no %s %zu before it; a new one takes the next free number",
                    family_noun(rules.family), rules.id - 1);
            if (rules.family == FAMILY_ZONE)
                check_zone(&rules, record);
            else if (rules.family == FAMILY_CHARACTER)
                check_character(&rules, record);
            else if (rules.family == FAMILY_PUZZLE)
                check_puzzle(&rules, record);
        }
    }
}

json_t *rules_list_slips(const Model *model)
{
    json_t *slips = json_object();
    check_all(model, slips, nullptr);
    return slips;
}

void rules_check(EditJob *job)
{
    const Editor *editor = job->state;
    g_autoptr(json_t) known = rules_list_slips(editor->base);
    json_object_update(known, (json_t *)job->slips);
    check_all(editor->model, known, job);
}
