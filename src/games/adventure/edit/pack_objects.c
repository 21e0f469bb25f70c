/* A map's layers of hotspots and of monsters. */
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
    const json_t **heirs; /* for each of those, the object that it now is, or nullptr */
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
            (objects->heirs[source] == nullptr ||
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

/* A script names an object by its map's `index`. New objects go on from the original's last. */
static void renumber(EditJob *job, const Renumbering *list, size_t action, Step *step)
{
    for (size_t i = 0; i < opcode_argument_count(step->meaning); i++) {
        const size_t index = (size_t)step->arguments[i];
        if (step->meaning->arguments[i]->kind != list->kind || index >= list->count + list->added)
            continue;
        if (index < list->count && list->places[index] < 0)
            job_refuse(job, list->path,
                       "%s %zu is removed, but action %zu of the zone's script names it",
                       step->meaning->arguments[i]->label, index, action);
        else
            step->arguments[i] =
                index < list->count ? list->places[index] : (int)(index - list->count + list->kept);
    }
}

void pack_renumbering(EditJob *job, const Renumbering *renumbering)
{
    const Zone *zone =
        model_record(((const Editor *)job->state)->model, FAMILY_ZONE, renumbering->zone);
    for (size_t i = 0; i < zone->actions.count; i++)
        for (size_t step = 0; step < action_length(&zone->actions.items[i]); step++)
            renumber(job, renumbering, i, action_step(&zone->actions.items[i], step));
}

/* nullptr outside the zone. The grid is the model's own copy by now. */
static uint8_t *object_layer_at(const Zone *zone, const Monster *monster)
{
    const size_t cell = (size_t)monster->y * zone->header.width + monster->x;
    return monster->x < zone->header.width && monster->y < zone->header.height
               ? (uint8_t *)zone->grid.bytes + (cell * ZONE_LAYERS + 1) * sizeof(uint16_t)
               : nullptr;
}

static void set_cell(uint8_t *cell, int tile)
{
    memcpy(cell, &(uint16_t){GUINT16_TO_LE((uint16_t)tile)}, sizeof(uint16_t));
}

/* Many monsters also have their picture in the objects layer. Left there, it is a motionless twin.
 */
static void move_twins(const Objects *objects, const int *places, const Monster *monsters,
                       size_t count)
{
    const EditedMap *edited = objects->edited;
    const Zone *zone = edited->zone;
    g_autofree int *carried = g_new0(int, objects->count + 1); /* a tile + 1 */
    for (size_t i = 0; i < objects->count; i++) {
        const Monster *old = &zone->monsters.items[i];
        uint8_t *cell = object_layer_at(zone, old);
        bool is_left = cell != nullptr && model_character_shows(edited->editor->base,
                                                                old->character, little_u16(cell));
        for (size_t other = 0; other < count; other++)
            is_left &= monsters[other].x != old->x || monsters[other].y != old->y ||
                       monsters[other].character != old->character;
        if (is_left) {
            carried[i] = little_u16(cell) + 1;
            set_cell(cell, NO_ID);
        }
    }
    for (size_t i = 0; i < objects->count; i++) {
        const Monster *now = places[i] >= 0 ? &monsters[places[i]] : nullptr;
        uint8_t *cell = now != nullptr && carried[i] > 0 ? object_layer_at(zone, now) : nullptr;
        if (cell != nullptr && little_u16(cell) == NO_ID &&
            now->character == zone->monsters.items[i].character)
            set_cell(cell, carried[i] - 1);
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
    int *places = arena_alloc(edited->editor->model->arena, count, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        places[i] = heirs[i] != nullptr ? (int)filled : -1;
        if (heirs[i] != nullptr)
            read_object(&objects, heirs[i], items + size * filled++);
    }
    const size_t kept = filled;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        if (source_of(&objects, object) < 0 || heirs[source_of(&objects, object)] != object)
            read_object(&objects, object, items + size * filled++);
    }
    if (kept < count) {
        const Renumbering renumbering = {edited->id,
                                         are_hotspots ? ARGUMENT_HOTSPOT : ARGUMENT_MONSTER,
                                         arena_keep(edited->editor->model->arena, g_strdup(path)),
                                         count,
                                         kept,
                                         filled - kept,
                                         places};
        g_array_append_val(edited->editor->renumberings, renumbering);
    }
    if (!are_hotspots && !edited->is_exact)
        move_twins(&objects, places, (const void *)items, filled);
    if (set_objects(&objects, items, filled))
        job_say(job, RETROARC_PACKED, path, "%ss changed (%zu added, %zu removed)", objects.noun,
                json_array_size(list) - kept, count - kept);
}
