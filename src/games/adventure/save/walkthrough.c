/* walkthrough.txt. */
#include "games/adventure/save/views.h"

#include "base/text.h"

static void append_line(GString *out, const char *text)
{
    text_append_printable(out, text);
    g_string_append_c(out, '\n');
}

static void append_hero(GString *out, Reader *reader, const Hero *hero)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    if (hero->sector == nullptr)
        g_string_append(text,
                        "The save is damaged, and does not tell where you are or what you carry");
    else
        g_string_append_printf(text, "You are in sector %d,%d%s", hero->sector->x, hero->sector->y,
                               sector_is_on_dagobah(hero->sector) ? " of Dagobah" : "");
    for (size_t i = 0; i < hero->inventory.count; i++) {
        g_autofree char *name = game_tile_name(reader, hero->inventory.items[i]);
        g_string_append_printf(text, "%s%s", i == 0 ? ". You carry: " : ", ",
                               name != nullptr ? name : "an item");
    }
    append_line(g_string_append_c(out, '\n'), g_string_append_c(text, '.')->str);
}

static void append_steps(GString *out, Reader *reader, const Save *save, const GArray *tasks)
{
    static const char *const HEADINGS[] = {
        [TASK_DONE] = "Done so far",
        [TASK_TO_DO] = "Still to do, in this order",
        [TASK_OUT_OF_REACH] = "The save does not tell how to reach these, or to get what they need",
        [TASK_OPTIONAL] = "Not needed to win",
    };
    bool has_goal = false;
    for (size_t i = 0; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        const bool is_first = i == 0 || task[-1].state != task->state;
        if (is_first)
            g_string_append_printf(out, "\n%s\n\n", HEADINGS[task->state]);
        const char *mark = task->is_done                           ? "[done]"
                           : is_first && task->state == TASK_TO_DO ? "[NEXT]"
                                                                   : "[    ]";
        g_autofree char *text = walkthrough_step(reader, save, task);
        g_string_append_printf(out, "%2zu. %s ", i + 1, mark);
        append_line(out, text);
        has_goal |= task->sector->type == ZONE_GOAL;
    }
    if (!has_goal)
        g_string_append(out, "\nThis world has no goal, so the save does not tell how to win.\n");
}

static void append_sector(GString *out, const Sector *sector, const GArray *tasks)
{
    for (size_t i = 0; i < tasks->len; i++)
        if (g_array_index(tasks, Task, i).sector == sector) {
            g_string_append_printf(out, " %3zu", i + 1);
            return;
        }
    const char *sign = sector == nullptr                 ? "."
                       : sector->type == ZONE_TOWN       ? "T"
                       : sector->type == ZONE_TRAVEL_END ? "J"
                                                         : "o";
    g_string_append_printf(out, " %3s", sign);
}

static void append_map(GString *out, const World *planet, const GArray *tasks)
{
    g_string_append(
        out, "\nThe map, with north at the top\n\n"
             "A sector is one square, named by its column and row. A number is a step, T is\n"
             "the town, J is where a journey ends, and o is any other sector. Each sector\n"
             "holds a zone, whose cells are named in the same way. An island is reached by\n"
             "the journey that ends on it.\n\n   ");
    for (int x = 0; x < planet->side; x++)
        g_string_append_printf(out, " %3d", x);
    g_string_append(out, "\n  +-----------------------------------------");
    for (int y = 0; y < planet->side; y++) {
        g_string_append_printf(out, "\n%d |", y);
        for (int x = 0; x < planet->side; x++)
            append_sector(out, world_sector(planet, x, y), tasks);
    }
    g_string_append_c(out, '\n');
}

bool walkthrough_write(GString *out, const Save *save, RetroarcError *error)
{
    Reader reader = reader_of(&save->game, error);
    g_autoptr(GArray) tasks = route_plan(save);
    g_autofree char *mission = walkthrough_mission(&reader, save);
    g_string_append_printf(out, "%s: how to win this game\n\nThe mission\n\n",
                           game_title(save->game.dialect));
    g_auto(GStrv) lines =
        g_strsplit(mission != nullptr ? mission : "The data file has no text for it.", "\n", -1);
    for (char **line = lines; *line != nullptr; line++)
        append_line(out, *line);
    append_hero(out, &reader, &save->hero);
    append_steps(out, &reader, save, tasks);
    append_map(out, &save->worlds[WORLD_PLANET], tasks);
    return !reader.failed;
}
