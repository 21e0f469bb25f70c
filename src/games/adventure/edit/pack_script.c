/* Puts a script's actions into its zone. What has not been edited keeps its bytes. */
#include "games/adventure/edit/script.h"

/* Arguments that the game does not look at can differ. */
static bool steps_are_alike(const Step *a, const Step *b)
{
    const bool is_known = a->meaning != nullptr && b->meaning != nullptr;
    const size_t count = is_known ? opcode_argument_count(a->meaning) : STEP_ARGUMENTS;
    return (is_known ? strcmp(a->meaning->name, b->meaning->name) == 0 : a->opcode == b->opcode) &&
           memcmp(a->arguments, b->arguments, count * sizeof *a->arguments) == 0 &&
           raw_texts_equal(a->text, b->text);
}

static bool actions_are_alike(const Action *a, const Action *b)
{
    bool are_alike = a->conditions.count == b->conditions.count &&
                     a->instructions.count == b->instructions.count;
    for (size_t i = 0; are_alike && i < action_length(a); i++)
        are_alike = steps_are_alike(action_step(a, i), action_step(b, i));
    return are_alike;
}

int script_find_action(const Zone *zone, const Action *action, int likely, const bool *taken)
{
    if ((size_t)likely < zone->actions.count && !taken[likely] &&
        actions_are_alike(action, &zone->actions.items[likely]))
        return likely;
    for (size_t i = 0; i < zone->actions.count; i++)
        if (!taken[i] && actions_are_alike(action, &zone->actions.items[i]))
            return (int)i;
    return -1;
}

/*
 * `current` is `original` with any translation. Returns whether the edit has dialogue of its own in
 * place of a text that is translated.
 */
static bool keep_old_steps(Steps edited, Steps original, Steps current)
{
    g_autofree bool *is_kept = g_new0(bool, original.count + 1);
    bool has_new_text = false;
    for (Step *step = edited.items; step < edited.items + edited.count; step++) {
        size_t old = 0;
        while (old < original.count &&
               (is_kept[old] || !steps_are_alike(step, &original.items[old])))
            old++;
        is_kept[old] = true;
        const unsigned line = step->line;
        has_new_text |= old == original.count && step->text.size > 0;
        if (old < original.count)
            *step = current.items[old];
        step->line = line;
    }
    for (size_t old = 0; has_new_text && old < original.count; old++)
        if (!is_kept[old] && !raw_texts_equal(original.items[old].text, current.items[old].text))
            return true;
    return false;
}

/* A DAW keeps its actions' names apart, by their places. `sources` has each action's old place. */
static void move_names(const Model *model, Zone *zone, const int *sources, size_t count)
{
    ActionName *names = arena_alloc(model->arena, count, sizeof *names);
    size_t named = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t old = 0; old < zone->action_names.count && named <= i; old++)
            if (zone->action_names.items[old].action == sources[i])
                names[named++] = (ActionName){(uint16_t)i, zone->action_names.items[old].name};
    zone->action_names.items = names;
    zone->action_names.count = named;
    set_part(&zone->parts, TAG_ANAM, named > 0);
    set_part(&zone->parts, TAG_ACTN, count > 0);
}

/* An edited action is the one that its heading names, unless that one is still there. */
static void inherit(EditJob *job, const Edit *edit, const Action *original, const Action *current,
                    Action *action)
{
    action->size = current->size;
    keep_old_steps(action->conditions, original->conditions, current->conditions);
    if (keep_old_steps(action->instructions, original->instructions, current->instructions))
        job_refuse(
            job, edit->path,
            "line %u: it disagrees with the PO file, which translates what this action said before",
            action->instructions.items[0].line);
}

void pack_script(EditJob *job, const Edit *edit, uint32_t id)
{
    const Editor *editor = job->state;
    g_autofree char *thing = g_strdup_printf("the script of zone %u", id);
    if (id >= model_count(editor->model, FAMILY_ZONE))
        job_refuse(job, edit->path, "the game has no zone %u; a new one needs its map too", id);
    if (id >= model_count(editor->model, FAMILY_ZONE) ||
        !job_claim(job, edit, thing, edit->path, strlen(edit->path)))
        return;
    const Zone *original = model_record(editor->base, FAMILY_ZONE, id);
    Zone *zone = model_record(editor->model, FAMILY_ZONE, id);
    g_autoptr(GArray) written = script_read(job, edit, original);
    const size_t count = written->len;
    Action *actions = arena_alloc(editor->model->arena, count, sizeof *actions);
    g_autofree int *sources = g_new0(int, count + 1);
    g_autofree bool *taken = g_new0(bool, original->actions.count + 1);
    size_t kept = 0;
    bool has_moved = count != original->actions.count;
    for (size_t i = 0; i < count; i++) {
        const WrittenAction *each = &g_array_index(written, WrittenAction, i);
        sources[i] = script_find_action(original, &each->action, each->number, taken);
        actions[i] = sources[i] >= 0 ? zone->actions.items[sources[i]] : each->action;
        taken[sources[i] >= 0 ? (size_t)sources[i] : original->actions.count] = true;
        kept += sources[i] >= 0;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t number = (size_t)g_array_index(written, WrittenAction, i).number;
        if (sources[i] < 0 && number < original->actions.count && !taken[number]) {
            inherit(job, edit, &original->actions.items[number], &zone->actions.items[number],
                    &actions[i]);
            taken[number] = true;
            sources[i] = (int)number;
        }
        has_moved |= sources[i] != (int)i;
    }
    if (has_moved)
        move_names(editor->model, zone, sources, count);
    zone->actions.items = actions;
    zone->actions.count = count;
    if (has_moved || kept < count)
        job_say(job, RETROARC_PACKED, edit->path,
                "script changed (actions kept: %zu of %zu; new or edited: %zu)", kept,
                original->actions.count, count - kept);
}
