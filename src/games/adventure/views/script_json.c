#include "games/adventure/views/text_files.h"

#include "base/text.h"
#include "formats/json.h"
#include "games/adventure/model/zone.h"

typedef struct {
    Reader *reader;
    const Zone *zone;
} Script;

/* Opcodes' names and labels are plain ASCII, and need no escaping. */
static bool write_step(GString *out, Reader *reader, const Step *step)
{
    if (step->meaning == nullptr) {
        json_write_template(out, "{\"op\": \"unknown\", \"opcode\": #, \"arguments\": ",
                            (const int[]){step->opcode});
        json_write_numbers(out, step->arguments, STEP_ARGUMENTS, 0);
    } else {
        g_string_append(g_string_append(out, "{\"op\": \""), step->meaning->name);
        g_string_append_c(out, '"');
    }
    for (size_t i = 0; i < opcode_argument_count(step->meaning); i++) {
        g_string_append(g_string_append(out, ", \""), step->meaning->arguments[i]->label);
        text_append_number(g_string_append(out, "\": "), step->arguments[i]);
    }
    if (step->text.size > 0 &&
        !json_write_value(g_string_append(out, ", \"text\": "),
                          json_take_string(game_dialogue(reader, step->text)), reader->error))
        return false;
    g_string_append_c(out, '}');
    return true;
}

static bool write_steps(GString *out, const Script *script, Steps steps)
{
    g_string_append_c(out, '[');
    for (size_t i = 0; i < steps.count; i++)
        if (!write_step(i > 0 ? g_string_append(out, ", ") : out, script->reader, &steps.items[i]))
            return false;
    g_string_append_c(out, ']');
    return true;
}

static bool write_action(GString *out, void *context, size_t index, RetroarcError *error)
{
    const Script *script = context;
    const Action *action = &script->zone->actions.items[index];
    g_string_append_c(out, '{');
    if (action->name.size > 0) {
        if (!json_write_value(g_string_append(out, "\"name\": "),
                              json_take_string(game_name(script->reader, action->name)), error))
            return false;
        g_string_append(out, ", ");
    }
    const bool written =
        write_steps(g_string_append(out, "\"when\": "), script, action->conditions) &&
        write_steps(g_string_append(out, ", \"do\": "), script, action->instructions);
    g_string_append_c(out, '}');
    return written;
}

bool script_json_write(GString *out, const Game *game, const ZoneRecord *record,
                       RetroarcError *error)
{
    g_autoptr(Zone) zone =
        zone_load(game, record, ZONE_ACTIONS | ZONE_ACTION_NAMES, nullptr, error);
    if (zone == nullptr)
        return false;
    Reader reader = reader_of(game, error);
    const JsonList actions = {"actions", zone->actions.count, .context = &(Script){&reader, zone},
                              .write = write_action};
    json_t *head = json_pack("{s:i, s:o*}", "zone", record->id, "damaged",
                             zone->damaged ? json_true() : nullptr);
    return json_write_object(out, head, &actions, 1, error) && !reader.failed;
}
