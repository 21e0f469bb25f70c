/* Reads a script as views/script.c writes it. */
#include "games/adventure/edit/script.h"

#include "base/text.h"
#include "games/adventure/views/text_files.h"

#include <stdarg.h>

typedef enum { PART_NONE, PART_WHEN, PART_DO } Part;

typedef struct {
    EditJob *job;
    const char *path;
    Reader reader;
    GPtrArray *spoken; /* for each of the original's steps that has dialogue: that as shown, then
                          the step */
    unsigned line;
    size_t mistakes;
    GArray *actions;
    GArray *steps; /* of the part that is being read */
    Part part;
    GString *dialogue; /* of the last step, with "\n" before each line */
} Script;

enum { MOST_MISTAKES = 20 };

G_GNUC_PRINTF(3, 4)
static bool refuse(Script *script, unsigned line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    script->mistakes++;
    job_refuse(script->job, script->path, "line %u: %s", line, cause);
    return false;
}

static const Model *model_of(const Script *script)
{
    return ((const Editor *)script->job->state)->model;
}

/* Editors may drop spaces at the ends of lines. */
static bool is_shown_as(const Script *script, const char *text, const char *shown)
{
    g_autoptr(GString) trimmed = g_string_new(shown);
    while (g_string_replace(trimmed, " \n", "\n", 0) > 0)
        continue;
    return text_is_unedited(script->reader.game, text, shown) ||
           text_is_unedited(script->reader.game, text, g_strchomp(trimmed->str));
}

static void end_dialogue(Script *script, Step *step)
{
    const char *text = script->dialogue->str + 1;
    for (int is_lenient = 0; is_lenient < 2; is_lenient++) {
        for (size_t i = 0; i < script->spoken->len; i += 2) {
            if (is_lenient ? is_shown_as(script, text, script->spoken->pdata[i])
                           : strcmp(text, script->spoken->pdata[i]) == 0) {
                step->text = ((const Step *)script->spoken->pdata[i + 1])->text;
                return;
            }
        }
    }
    RetroarcError error;
    g_autoptr(GString) bytes = g_string_new(nullptr);
    if (!game_encode(script->reader.game, text, true, bytes, &error))
        refuse(script, step->line, "%s", error.message);
    step->text = model_keep(model_of(script), bytes->str, MIN(bytes->len, UINT16_MAX));
}

static void end_step(Script *script)
{
    if (script->dialogue->len > 0)
        end_dialogue(script, &g_array_index(script->steps, Step, script->steps->len - 1));
    g_string_truncate(script->dialogue, 0);
}

static void begin_part(Script *script, Part part)
{
    end_step(script);
    if (script->part != PART_NONE) {
        Action *action =
            &g_array_index(script->actions, WrittenAction, script->actions->len - 1).action;
        const size_t count = script->steps->len;
        *(script->part == PART_WHEN ? &action->conditions : &action->instructions) = (Steps){
            arena_copy(model_of(script)->arena, script->steps->data, count * sizeof(Step)), count};
    }
    g_array_set_size(script->steps, 0);
    script->part = part;
}

/* Just past the bracket that closes the one at `at`; nullptr unless all the line's brackets pair
 * up.
 */
static const char *after_closing_bracket(const char *at)
{
    const char *end = nullptr;
    int depth = 0;
    for (; *at != '\0' && depth >= 0; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 && end == nullptr)
            end = at + 1;
    }
    return depth == 0 ? end : nullptr;
}

static const char *skip_comments(const char *at)
{
    for (at += strspn(at, " \t"); *at == '('; at += strspn(at, " \t")) {
        if (after_closing_bracket(at) != nullptr) {
            at = after_closing_bracket(at);
            continue;
        }
        /* A name has a stray one, so the comment ends at the one that an argument follows. */
        const char *last = strrchr(at, ')');
        if (last == nullptr)
            break;
        do {
            at = strchr(at, ')') + 1;
        } while (at <= last &&
                 at[strspn(at, " \t") +
                    strspn(at + strspn(at, " \t"), "abcdefghijklmnopqrstuvwxyz12")] != '=');
    }
    return at;
}

static bool read_number(const char **at, int least, int most, int *value)
{
    char *end = nullptr;
    const gint64 number = g_ascii_strtoll(*at, &end, 10);
    const bool is_good =
        end != *at && number >= least && number <= most && strchr(" \t(:", *end) != nullptr;
    *value = (int)number;
    *at = end;
    return is_good;
}

static char *form_of(const Opcode *opcode)
{
    GString *form = g_string_new(opcode->name);
    for (size_t i = 0; i < opcode_argument_count(opcode); i++)
        g_string_append_printf(form, " %s=NUMBER", opcode->arguments[i]->label);
    return g_string_free(form, FALSE);
}

static bool read_arguments(Script *script, const char *at, Step *step)
{
    const size_t count = opcode_argument_count(step->meaning);
    unsigned given = 0;
    for (at = skip_comments(at); *at != '\0'; at = skip_comments(at)) {
        const size_t length = strcspn(at, "=");
        size_t i = 0;
        while (i < count && (strlen(step->meaning->arguments[i]->label) != length ||
                             strncmp(at, step->meaning->arguments[i]->label, length) != 0))
            i++;
        if (i == count || at[length] == '\0' || (given >> i & 1) != 0)
            break;
        at += length + 1;
        const bool is_id = opcode_takes_id(step->meaning, i);
        const int least = is_id ? -1 : INT16_MIN;
        const int most = is_id ? NO_ID - 1 : INT16_MAX;
        if (!read_number(&at, least, most, &step->arguments[i]))
            return refuse(script, script->line, "'%s' must be a whole number from %d to %d",
                          step->meaning->arguments[i]->label, least, most);
        given |= 1U << i;
    }
    g_autofree char *form = form_of(step->meaning);
    return (*at == '\0' && given + 1 == 1U << count) ||
           refuse(script, script->line, "it must have the form: %s", form);
}

/* "opcode 99 (0x63) 1 2 3 4 5" */
static bool read_bare_opcode(Script *script, const char *at, Step *step)
{
    int code = 0;
    bool is_good = read_number(&at, 0, UINT16_MAX, &code);
    at += strspn(at, " \t");
    at += *at == '(' && strchr(at, ')') != nullptr ? strchr(at, ')') + 1 - at : 0;
    for (size_t i = 0; i < STEP_ARGUMENTS && is_good; i++)
        is_good = read_number(&at, INT16_MIN, INT16_MAX, &step->arguments[i]);
    step->opcode = (uint16_t)code;
    step->meaning = (script->part == PART_WHEN ? opcode_condition : opcode_instruction)(
        script->reader.game->dialect, step->opcode);
    return (is_good && *skip_comments(at) == '\0') ||
           refuse(script, script->line, "'opcode' needs its number and five arguments");
}

static void read_step(Script *script, const char *name, const char *rest)
{
    const Dialect dialect = script->reader.game->dialect;
    const bool is_condition = script->part == PART_WHEN;
    Step step = {.meaning = opcode_by_name(dialect, is_condition, name), .line = script->line};
    end_step(script);
    if (script->part == PART_NONE)
        refuse(script, script->line, "'%s' must come after 'action' and then 'when' or 'do'", name);
    else if (strcmp(name, "opcode") == 0)
        read_bare_opcode(script, rest, &step);
    else if (step.meaning == nullptr && opcode_by_name(dialect, !is_condition, name) != nullptr)
        refuse(script, script->line, "'%s' belongs under '%s'", name, is_condition ? "do" : "when");
    else if (step.meaning == nullptr)
        refuse(script, script->line, "this game has no %s '%s'",
               is_condition ? "condition" : "instruction", name);
    else if (read_arguments(script, rest, &step))
        step.opcode = (uint16_t)step.meaning->codes[dialect];
    if (script->steps->len == UINT16_MAX)
        refuse(script, script->line, "the action has too many steps");
    g_array_append_val(script->steps, step);
}

static void read_heading(Script *script, const char *rest)
{
    WrittenAction action = {.number = -1};
    begin_part(script, PART_NONE);
    const char *at = skip_comments(rest);
    if ((*at != '\0' && (!read_number(&at, 0, UINT16_MAX, &action.number) ||
                         at[strspn(at, " \t")] != (strchr(at, ')') != nullptr ? '(' : '\0'))) ||
        script->actions->len == UINT16_MAX)
        refuse(script, script->line, "only a number and a comment can follow 'action'");
    g_array_append_val(script->actions, action);
}

static void read_line(Script *script, char *line)
{
    const char *at = skip_comments(line);
    g_autofree char *word = g_strndup(at, strcspn(at, " \t("));
    const char *rest = at + strlen(word);
    const Part part = strcmp(word, "when") == 0 ? PART_WHEN
                      : strcmp(word, "do") == 0 ? PART_DO
                                                : PART_NONE;
    if (*at == '>' && script->steps->len == 0)
        refuse(script, script->line, "dialogue must follow the step that speaks it");
    else if (*at == '>')
        g_string_append(g_string_append_c(script->dialogue, '\n'), at + 1 + (at[1] == ' '));
    else if (strcmp(word, "action") == 0)
        read_heading(script, rest);
    else if (part != PART_NONE &&
             (script->actions->len == 0 || part <= script->part || *skip_comments(rest) != '\0'))
        refuse(script, script->line,
               "an 'action' has one 'when' and then one 'do', each on a line of its own");
    else if (part != PART_NONE)
        begin_part(script, part);
    else if (*at != '\0' && (strcmp(word, "zone") != 0 || script->actions->len > 0))
        read_step(script, word, rest);
}

static GPtrArray *list_dialogue(Reader *reader, const Zone *zone, Arena *arena)
{
    GPtrArray *spoken = g_ptr_array_new();
    for (size_t i = 0; i < zone->actions.count; i++) {
        for (size_t place = 0; place < action_length(&zone->actions.items[i]); place++) {
            Step *step = action_step(&zone->actions.items[i], place);
            if (step->text.size > 0) {
                g_ptr_array_add(spoken, arena_keep(arena, script_dialogue(reader, step->text)));
                g_ptr_array_add(spoken, step);
            }
        }
    }
    return spoken;
}

GArray *script_read(EditJob *job, const Edit *edit, const Zone *original)
{
    RetroarcError error;
    g_autofree char *text = text_from_file(edit->bytes->bytes, edit->bytes->size);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_autoptr(GString) dialogue = g_string_new(nullptr);
    Script script = {job, edit->path, .steps = steps, .dialogue = dialogue,
                     .actions = g_array_new(FALSE, FALSE, sizeof(WrittenAction))};
    script.reader = reader_of(model_of(&script)->game, &error);
    script.spoken = list_dialogue(&script.reader, original, model_of(&script)->arena);
    if (text == nullptr)
        job_refuse(job, edit->path, "it is not text");
    for (char *rest = text, *line = nullptr;
         script.mistakes < MOST_MISTAKES && (line = strsep(&rest, "\n")) != nullptr;) {
        script.line++;
        line[strcspn(line, "\r")] = '\0';
        if (g_utf8_validate(line, -1, nullptr))
            read_line(&script, line);
        else
            refuse(&script, script.line, "it is not in UTF-8; save the file in that");
    }
    begin_part(&script, PART_NONE);
    g_ptr_array_unref(script.spoken);
    return script.actions;
}
