#include "games/adventure/edit/edit.h"

#include "base/limits.h"
#include "formats/tiled/tiled_reader.h"

typedef struct {
    EditJob *job;
    const char *path;
    const EditedMap *edited;
    bool are_hotspots;
    const char *noun;
    size_t count;         /* in the original */
    const json_t **heirs; /* for each of those, the object that it now is, or NULL */
} Objects;

static int source_of(const Objects *objects, const json_t *object)
{
    const json_t *index = tiled_find_property(object, "index");
    const bool is_known =
        json_is_integer(index) && (size_t)json_integer_value(index) < objects->count;
    return is_known ? (int)json_integer_value(index) : -1;
}

/* A copy made in Tiled has its original's `index`, but a higher id. */
static void find_heirs(const Objects *objects, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        const int source = source_of(objects, object);
        if (source >= 0 &&
            (objects->heirs[source] == NULL ||
             json_integer_at(object, "id") < json_integer_at(objects->heirs[source], "id")))
            objects->heirs[source] = object;
    }
}

static void read_object(const Objects *objects, const json_t *object, void *out)
{
    if (!(objects->are_hotspots ? object_read_hotspot : object_read_monster)(
            objects->edited, object, source_of(objects, object), out))
        job_refuse(objects->job, objects->path, "the %s with id %" JSON_INTEGER_FORMAT ": %s",
                   objects->noun, json_integer_at(object, "id"),
                   objects->edited->reader->error->message);
}

/* Scripts name an object by its place in the list, which moves up after a removal. */
static void renumber(const Objects *objects, size_t action, Step *step)
{
    for (size_t i = 0; i < opcode_argument_count(step->meaning); i++) {
        const size_t index = (size_t)step->arguments[i];
        if (step->meaning->arguments[i]->kind !=
                (objects->are_hotspots ? ARGUMENT_HOTSPOT : ARGUMENT_MONSTER) ||
            index >= objects->count)
            continue;
        unsigned place = 0;
        for (size_t earlier = 0; earlier < index; earlier++)
            place += objects->heirs[earlier] != NULL;
        if (objects->heirs[index] == NULL)
            job_refuse(objects->job, objects->path,
                       "%s %zu is removed, but action %zu of the zone's script names it",
                       objects->noun, index, action);
        else
            step->arguments[i] = (int)place;
    }
}

/* Returns whether they differ from the zone's. */
static bool set_objects(const Objects *objects, void *items, size_t count)
{
    Zone *zone = objects->edited->zone;
    const size_t size = count * (objects->are_hotspots ? sizeof(Hotspot) : sizeof(Monster));
    const void *old = objects->are_hotspots ? (void *)zone->hotspots.items : zone->monsters.items;
    if (count == objects->count && (count == 0 || memcmp(old, items, size) == 0))
        return false;
    if (objects->are_hotspots) {
        zone->hotspots.items = items;
        zone->hotspots.count = count;
        set_part(&zone->parts, TAG_HTSP, count > 0);
    } else {
        zone->monsters.items = items;
        zone->monsters.count = count;
    }
    return true;
}

void pack_objects(EditJob *job, const char *path, const EditedMap *edited, const json_t *layer,
                  bool are_hotspots)
{
    const Zone *zone = edited->zone;
    const Game *game = edited->reader->game;
    const json_t *list = json_object_get(layer, "objects");
    const size_t count = are_hotspots ? zone->hotspots.count : zone->monsters.count;
    g_autofree const json_t **heirs = g_new0(const json_t *, count + 1);
    const Objects objects = {
        job, path, edited, are_hotspots, are_hotspots ? "hotspot" : "monster", count, heirs};
    const bool has_section =
        game->dialect == DIALECT_DTA || game->sections[are_hotspots ? TAG_HTSP : TAG_ZAUX].found;
    if (json_array_size(list) > (has_section ? LIMIT_ZONE_OBJECTS : 0))
        job_refuse(job, path, "the zone cannot have so many %ss", objects.noun);
    if (json_array_size(list) > LIMIT_ZONE_OBJECTS || !has_section)
        return;
    find_heirs(&objects, list);
    const size_t size = are_hotspots ? sizeof(Hotspot) : sizeof(Monster);
    uint8_t *items = arena_alloc(edited->editor->model->arena, json_array_size(list), size);
    size_t filled = 0;
    for (size_t i = 0; i < count; i++)
        if (heirs[i] != NULL)
            read_object(&objects, heirs[i], items + size * filled++);
    const size_t kept = filled;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        if (source_of(&objects, object) < 0 || heirs[source_of(&objects, object)] != object)
            read_object(&objects, object, items + size * filled++);
    }
    for (size_t i = 0; kept < count && i < zone->actions.count; i++) {
        const Action *action = &zone->actions.items[i];
        for (size_t step = 0; step < action_length(action); step++)
            renumber(&objects, i, action_step(action, step));
    }
    if (set_objects(&objects, items, filled))
        job_say(job, RETROARC_PACKED, path, "%ss changed (%zu added, %zu removed)", objects.noun,
                json_array_size(list) - kept, count - kept);
}
