#include "games/adventure/views/text_files.h"

#include "base/text.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/model/zone.h"

#define BEFORE_WORDS "\n      > "

typedef struct {
    GString *out;
    Reader *reader;
    const Zone *zone;
    const RetroarcError
        *objects_failure; /* nullptr if the zone's hotspots and monsters were read */
} Script;

/* Consumes `name`, which may be nullptr. */
static void write_name(GString *out, char *name)
{
    if (name != nullptr) {
        g_string_append(out, " (");
        text_append_printable(out, name);
        g_string_append_c(out, ')');
    }
    g_free(name);
}

static bool is_index(int value, size_t count)
{
    return value >= 0 && (size_t)value < count;
}

static bool exists(const Script *script, ArgumentKind kind, int value)
{
    if ((kind == ARGUMENT_HOTSPOT || kind == ARGUMENT_MONSTER) &&
        script->objects_failure != nullptr)
        reader_fail(script->reader, script->objects_failure);
    switch (kind) {
    case ARGUMENT_TILE:
        return is_index(value, game_tile_count(script->reader));
    case ARGUMENT_SOUND:
        return game_has_sound(script->reader, value);
    case ARGUMENT_ZONE:
        return game_has_zone(script->reader, value);
    case ARGUMENT_HOTSPOT:
        return is_index(value, script->zone->hotspots.count);
    case ARGUMENT_MONSTER:
        return is_index(value, script->zone->monsters.count);
    default:
        return true;
    }
}

static char *name_value(const Script *script, const Argument *argument, int value)
{
    Reader *reader = script->reader;
    if (value == -1 && argument->minus_one != nullptr)
        return g_strdup(argument->minus_one);
    if (!exists(script, argument->kind, value))
        return g_strdup("missing");
    switch (argument->kind) {
    case ARGUMENT_TILE:
        return game_tile_name(reader, value);
    case ARGUMENT_VARIABLE:
        return g_strdup("a number kept in the cell");
    case ARGUMENT_SOUND:
        return game_sound_name(reader, value);
    case ARGUMENT_ZONE:
        return game_zone_name(reader, value);
    case ARGUMENT_HOTSPOT:
        return g_strdup(hotspot_type_name(script->zone->hotspots.items[value].type));
    case ARGUMENT_MONSTER:
        return game_character_name(reader, script->zone->monsters.items[value].character);
    default:
        return nullptr;
    }
}

static void write_argument(const Script *script, const Argument *argument, int value)
{
    g_string_append_c(script->out, ' ');
    g_string_append(script->out, argument->label);
    g_string_append_c(script->out, '=');
    text_append_number(script->out, value);
    write_name(script->out, name_value(script, argument, value));
}

static void append_dialogue(GString *out, Reader *reader, RawText text, const char *between)
{
    g_autofree char *dialogue = game_dialogue(reader, text);
    for (char *rest = dialogue; rest != nullptr;) {
        text_append_printable(out, strsep(&rest, "\r\n"));
        g_string_append(out, rest != nullptr ? between : "");
    }
}

char *script_dialogue(Reader *reader, RawText text)
{
    GString *out = g_string_new(nullptr);
    append_dialogue(out, reader, text, "\n");
    return g_string_free(out, FALSE);
}

static void write_step(const Script *script, const Step *step)
{
    const Opcode *opcode = step->meaning;
    g_string_append(script->out, "    ");
    if (opcode == nullptr) {
        const int *a = step->arguments;
        g_string_append_printf(script->out, "opcode %u (0x%02X) %d %d %d %d %d", step->opcode,
                               step->opcode, a[0], a[1], a[2], a[3], a[4]);
    } else {
        g_string_append(script->out, opcode->name);
        for (size_t i = 0; i < opcode_argument_count(opcode); i++)
            write_argument(script, opcode->arguments[i], step->arguments[i]);
    }
    if (step->text.size > 0)
        append_dialogue(g_string_append(script->out, BEFORE_WORDS), script->reader, step->text,
                        BEFORE_WORDS);
    g_string_append_c(script->out, '\n');
}

static void write_steps(const Script *script, const char *heading, Steps steps)
{
    if (steps.count > 0)
        g_string_append(script->out, heading);
    for (size_t i = 0; i < steps.count; i++)
        write_step(script, &steps.items[i]);
}

static void write_action(const Script *script, size_t index)
{
    const Action *action = &script->zone->actions.items[index];
    g_string_append(script->out, "\naction ");
    text_append_number(script->out, (int)index);
    write_name(script->out, game_name(script->reader, action->name));
    g_string_append_c(script->out, '\n');
    write_steps(script, "  when\n", action->conditions);
    write_steps(script, "  do\n", action->instructions);
}

bool script_write(GString *out, const Game *game, const ZoneRecord *record, RetroarcError *error)
{
    /* Only some scripts name a hotspot or a monster, and the others can do without them. */
    RetroarcError objects_failure;
    const ZoneParts needed = ZONE_ACTIONS | ZONE_ACTION_NAMES;
    g_autoptr(Zone) zone =
        zone_load(game, record, needed | ZONE_OBJECTS, nullptr, &objects_failure);
    const bool has_objects = zone != nullptr;
    if (!has_objects)
        zone = zone_load(game, record, needed, nullptr, error);
    Reader reader = reader_of(game, error);
    if (zone == nullptr)
        return false;
    g_string_append_printf(out, "zone %u", record->id);
    write_name(out, game_zone_name(&reader, record->id));
    g_string_append_printf(out, ": %s, %ux%u", zone_type_name(record->header.type),
                           record->header.width, record->header.height);
    if (game->dialect == DIALECT_DTA)
        g_string_append_printf(out, ", %s", planet_name(record->header.planet));
    g_string_append_c(out, '\n');

    Script script = {out, &reader, zone, has_objects ? nullptr : &objects_failure};
    for (size_t i = 0; i < zone->actions.count; i++)
        write_action(&script, i);
    if (zone->damaged)
        g_string_append(out, "\nThis zone is damaged and may have had more; see manifest.json.\n");
    return !reader.failed;
}
