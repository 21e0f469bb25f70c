#include "games/adventure/edit/pack_objects.h"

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

static void append_object(const Objects *objects, const json_t *object, GString *out)
{
    if (!(objects->are_hotspots ? object_read_hotspot : object_read_monster)(
            objects->edited, object, source_of(objects, object), out))
        job_refuse(objects->job, objects->path, "the %s with id %" JSON_INTEGER_FORMAT ": %s",
                   objects->noun, json_integer_at(object, "id"),
                   objects->edited->reader->error->message);
}

/*
 * Scripts name an object by its place in the list, which moves up when an earlier one is removed.
 */
static void renumber(const Objects *objects, size_t action, const Step *step)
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
        const uint64_t offset = step->text.offset - 2 - 2 * (STEP_ARGUMENTS - i);
        if (objects->heirs[index] == NULL)
            job_refuse(objects->job, objects->path,
                       "%s %zu is removed, but action %zu of the zone's script names it",
                       objects->noun, index, action);
        else
            job_splice(objects->job, objects->path, (Span){offset, 2},
                       append_u16(g_string_new(NULL), place));
    }
}

/* A DAW's HTSP has a record, with the zone's id, only for a zone that has hotspots. */
static Span place_in_table(const EditedMap *edited, GString *list)
{
    const Game *game = edited->reader->game;
    const Table *table = &game->tables[TAG_HTSP];
    const int id = edited->record->id;
    const Span old = edited->zone->hotspot_list;
    if (little_u16((const uint8_t *)list->str) == 0 && old.size != 2)
        g_string_truncate(list, 0);
    else
        g_string_prepend_len(list, (const char[]){(char)id, (char)(id >> 8)}, 2);
    if (old.size > 0)
        return (Span){old.offset - 2, old.size + 2};
    for (int next = id + 1; next < (int)table_length(table); next++)
        if (table_state(table, next) == RECORD_PRESENT)
            return (Span){table_record(table, next).origin - 2, 0};
    return (Span){span_end(game->sections[TAG_HTSP].body) - 2, 0};
}

void pack_objects(EditJob *job, const char *path, const EditedMap *edited, const json_t *layer,
                  bool are_hotspots)
{
    const Zone *zone = edited->zone;
    const Game *game = edited->reader->game;
    const json_t *list = json_object_get(layer, "objects");
    const size_t count = (are_hotspots ? zone->hotspots : zone->monsters)->len;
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
    GString *bytes = append_u16(g_string_new(NULL), (unsigned)json_array_size(list));
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (heirs[i] != NULL)
            append_object(&objects, heirs[i], bytes);
        kept += heirs[i] != NULL;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        if (source_of(&objects, object) < 0 || heirs[source_of(&objects, object)] != object)
            append_object(&objects, object, bytes);
    }
    for (size_t i = 0; kept < count && i < zone->actions->len; i++) {
        const Action *action = &g_array_index(zone->actions, Action, i);
        for (size_t step = 0; step < action->condition_count + action->instruction_count; step++)
            renumber(&objects, i, zone_step(zone, action->first_step + step));
    }
    const Span span = !are_hotspots                  ? zone->monster_list
                      : game->dialect == DIALECT_DAW ? place_in_table(edited, bytes)
                                                     : zone->hotspot_list;
    if (job_splice(job, path, span, bytes))
        job_say(job, RETROARC_PACKED, path, "%ss changed (%zu added, %zu removed)", objects.noun,
                json_array_size(list) - kept, count - kept);
}
