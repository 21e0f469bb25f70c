/* A level's actors from the objects of its map. An object's id is its actor's number. */
#include "games/harry/edit/edit.h"

#include "formats/tiled/tiled.h"
#include "formats/tiled/tiled_reader.h"
#include "games/harry/model/creatures.h"

#include <math.h>

typedef struct {
    const LevelEdit *edit;
    const json_t *object;
    Actor *actor;
    Actor before;
    bool is_new;
    RetroarcError *error;
    int tile; /* the frame that the object shows, or -1 */
} ActorEdit;

static bool set_field(const ActorEdit *edit, ActorField field, double value)
{
    return (fabs(value) <= UINT16_MAX && actor_set(edit->actor, field, lround(value))) ||
           FAIL(edit->error, EINVAL, "its %s cannot be %g", actor_field_name(field), value);
}

static bool is_known_property(const char *name)
{
    bool is_known = strcmp(name, "hint") == 0;
    for (ActorField field = 0; field <= ACTOR_LAST_PROPERTY; field++)
        is_known |= strcmp(name, actor_field_name(field)) == 0;
    return is_known;
}

static bool read_properties(const ActorEdit *edit)
{
    const json_t *properties = json_object_get(edit->object, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *name = json_text_at(property, "name");
        const json_t *value = json_object_get(property, "value");
        if (!is_known_property(name))
            return FAIL(edit->error, EINVAL, "the game has no place for its property '%s'", name);
        if (strcmp(name, "hint") == 0 ? !json_is_string(value) : !json_is_integer(value))
            return FAIL(edit->error, EINVAL, "its property '%s' is of the wrong type", name);
    }
    for (ActorField field = 0; field <= ACTOR_LAST_PLAIN_PROPERTY; field++) {
        const json_t *value = tiled_find_property(edit->object, actor_field_name(field));
        if (value != nullptr && !set_field(edit, field, json_number_value(value)))
            return false;
    }
    if (actor_get(edit->actor, ACTOR_TYPE) == EMPTY_SLOT)
        return FAIL(edit->error, EINVAL, "it has no type_id; to add an actor, copy one");
    const char *hint = json_string_value(tiled_find_property(edit->object, "hint"));
    g_autofree char *old_hint = actor_hint(edit->actor);
    if (hint == nullptr || strcmp(hint, old_hint) == 0)
        return true;
    return actor_has_hint(edit->actor) ? actor_set_hint(edit->actor, hint, edit->error)
                                       : FAIL(edit->error, EINVAL, "only an info disk has a hint");
}

/* Its tile and its property both give the frame, and either may be edited. */
static bool read_frame(ActorEdit *edit)
{
    const json_int_t gid = json_integer_at(edit->object, "gid") & ~(json_int_t)TILED_MIRRORED;
    const json_t *property = tiled_find_property(edit->object, actor_field_name(ACTOR_FRAME));
    const int old = actor_shown_frame(&edit->before);
    if (!tiled_read_tile(edit->edit->map, ACTORS_TILESET, gid, &edit->tile, edit->error))
        return false;
    const json_int_t named = json_integer_value(property);
    const bool is_renamed =
        property != nullptr && named != old &&
        (!edit->edit->is_old_form || named != actor_get(&edit->before, ACTOR_FRAME));
    const bool has_new_tile = edit->tile >= 0 && edit->tile != old;
    if (is_renamed && edit->tile >= 0 && (has_new_tile || edit->is_new) && named != edit->tile)
        return FAIL(edit->error, EINVAL, "it shows frame %d, but its property says %lld",
                    edit->tile, named);
    const bool fits = (!is_renamed && !has_new_tile) ||
                      actor_show_frame(edit->actor, is_renamed ? named : edit->tile);
    const bool is_missing = actor_shown_frame(edit->actor) != old &&
                            edit->edit->old->frames != nullptr &&
                            scene_frame_of(edit->edit->old, edit->actor) == nullptr;
    return (fits && !is_missing) || FAIL(edit->error, EINVAL, "the game has no such frame");
}

static void read_looks(const ActorEdit *edit)
{
    const bool is_mirrored = (json_integer_at(edit->object, "gid") & TILED_MIRRORED) != 0;
    const bool is_hidden = json_is_false(json_object_get(edit->object, "visible"));
    if (edit->tile >= 0 && is_mirrored != (actor_get(edit->actor, ACTOR_MIRRORED) != 0))
        actor_set(edit->actor, ACTOR_MIRRORED, is_mirrored);
    if (!edit->edit->is_old_form && actor_shown_frame(edit->actor) != NO_ACTOR_FRAME &&
        is_hidden != actor_is_hidden(&edit->before))
        actor_set_hidden(edit->actor, is_hidden);
}

static bool is_stretched(const ActorEdit *edit, TiledBox box)
{
    const json_t *tile = tiled_find_tile(edit->edit->map, json_integer_at(edit->object, "gid"));
    /* Tiled leaves out the size of a picture that it cannot find. */
    return json_integer_at(tile, "imagewidth") > 0 &&
           (box.width != (double)json_integer_at(tile, "imagewidth") ||
            box.height != (double)json_integer_at(tile, "imageheight"));
}

static bool read_place(const ActorEdit *edit)
{
    const Level *level = edit->edit->level;
    const bool has_tile = edit->tile >= 0;
    TiledBox box;
    read_looks(edit);
    if (!tiled_read_box(edit->edit->map, edit->object, &box, edit->error))
        return false;
    if (json_number_value(json_object_get(edit->object, "rotation")) != 0 ||
        is_stretched(edit, box))
        return FAIL(edit->error, EINVAL, "it is rotated or stretched, which the game cannot show");
    const int shift = has_tile ? actor_left(edit->actor) - actor_get(edit->actor, ACTOR_X) : 0;
    if (!set_field(edit, ACTOR_X, box.left - shift) || !set_field(edit, ACTOR_Y, box.top))
        return false;
    if (!has_tile &&
        (!set_field(edit, ACTOR_WIDTH, box.width) || !set_field(edit, ACTOR_HEIGHT, box.height)))
        return false;
    const bool has_moved = edit->is_new || level_is_resized(edit->edit) ||
                           actor_get(edit->actor, ACTOR_X) != actor_get(&edit->before, ACTOR_X) ||
                           actor_get(edit->actor, ACTOR_Y) != actor_get(&edit->before, ACTOR_Y);
    const bool is_inside = box.left + box.width >= 0 && box.left < level->width * TILE_SIDE &&
                           box.top + box.height >= 0 && box.top < level->height * TILE_SIDE;
    return !has_moved || is_inside || FAIL(edit->error, EINVAL, "it is outside the level");
}

/* `numbers` has the actor's number for each object. */
static bool read_trigger(const ActorEdit *edit, const json_t *objects, const guint *numbers)
{
    const json_t *property = tiled_find_property(edit->object, actor_field_name(ACTOR_TRIGGER));
    const json_int_t id = json_integer_value(property);
    const bool had_one =
        level_has_slot(edit->edit->old->level, actor_get(&edit->before, ACTOR_TRIGGER));
    if (property == nullptr || (id == 0 && !had_one))
        return true;
    if (!actor_has_trigger(edit->actor))
        return actor_has_trigger(&edit->before) ||
               FAIL(edit->error, EINVAL, "an actor of its type has no trigger");
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (json_integer_at(json_array_get(objects, i), "id") == id)
            return set_field(edit, ACTOR_TRIGGER, numbers[i]);
    return id == 0
               ? set_field(edit, ACTOR_TRIGGER, 0)
               : FAIL(edit->error, EINVAL, "its trigger, object %lld, is no actor of the map", id);
}

static bool check_type(const ActorEdit *edit)
{
    const Scene *old = edit->edit->old;
    const int type = actor_get(edit->actor, ACTOR_TYPE);
    const char *class = tiled_type_of(edit->object);
    if (*class != '\0' && strcmp(class, "actor") != 0)
        return FAIL(edit->error, EINVAL, "its class is '%s', but the game goes by its type_id",
                    class);
    bool is_known = !old->has_names || creature_of_type((uint8_t)type) != nullptr;
    for (size_t i = 0; i < old->level->actors->len; i++)
        is_known |= actor_get(level_actor(old->level, i), ACTOR_TYPE) == type;
    return is_known ||
           FAIL(edit->error, EINVAL,
                "no known creature, and no actor of this level, has the type_id %d", type);
}

/* The name only follows from the type, so an edit of it alone would do nothing. */
static bool check_name(const ActorEdit *edit)
{
    const char *name = json_text_at(edit->object, "name");
    g_autofree char *old = scene_actor_name(edit->edit->old, &edit->before);
    g_autofree char *now = scene_actor_name(edit->edit->old, edit->actor);
    for (int type = 1; strcmp(name, old) != 0 && strcmp(name, now) != 0 && type <= UINT8_MAX;
         type++) {
        g_autofree char *other = scene_actor_name(edit->edit->old, &(Actor){{(uint8_t)type}});
        if (strcmp(name, other) == 0 && type != actor_get(edit->actor, ACTOR_TYPE) &&
            edit->edit->old->has_names)
            return FAIL(edit->error, EINVAL, "it is named '%s', but its type_id is not %d", name,
                        type);
    }
    return true;
}

static const json_t *type_of(const json_t *object)
{
    return tiled_find_property(object, actor_field_name(ACTOR_TYPE));
}

/* A new actor starts as one of its type, for the bytes that a map does not show. */
static Actor model_for(const LevelEdit *edit, const json_t *object)
{
    const Level *old = edit->old->level;
    const json_int_t type = json_integer_value(type_of(object));
    Actor model = {{}};
    actor_set(&model, ACTOR_TYPE, type);
    actor_set(&model, ACTOR_FRAME, NO_ACTOR_FRAME);
    for (size_t i = old->actors->len; type != EMPTY_SLOT && i-- > 0;)
        if (actor_get(level_actor(old, i), ACTOR_TYPE) == type)
            model = *level_actor(old, i);
    const json_t *tile = tiled_find_tile(edit->map, json_integer_at(object, "gid"));
    if (tile != nullptr)
        actor_show_frame(&model, json_integer_at(tile, "id"));
    return model;
}

/* New ones go at the end while there is room, since old ones may know each other by number. */
static bool give_numbers(const LevelEdit *edit, const json_t *objects, guint *numbers)
{
    GArray *actors = edit->level->actors;
    g_autofree bool *is_taken = g_new0(bool, MAX(actors->len, MOST_ACTORS) + 1);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_int_t id = json_integer_at(json_array_get(objects, i), "id");
        if (level_has_slot(edit->level, id) && !is_taken[id]) {
            numbers[i] = (guint)id;
            is_taken[id] = true;
        }
    }
    for (guint number = 1; number <= actors->len; number++)
        if (!is_taken[number])
            actor_set(level_actor(edit->level, number - 1), ACTOR_TYPE, EMPTY_SLOT);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        if (numbers[i] != 0)
            continue;
        guint number = actors->len < MOST_ACTORS ? actors->len + 1 : 1;
        while (number <= MOST_ACTORS && is_taken[number])
            number++;
        if (number > MOST_ACTORS)
            return FAIL(edit->error, EINVAL, "it has %zu actors, and the game has room for %d",
                        json_array_size(objects), MOST_ACTORS);
        g_array_set_size(actors, MAX(actors->len, number));
        *level_actor(edit->level, number - 1) = model_for(edit, json_array_get(objects, i));
        numbers[i] = number;
        is_taken[number] = true;
    }
    return true;
}

bool pack_actors(const LevelEdit *edit, const json_t *listed)
{
    g_autoptr(json_t) objects = json_array();
    for (size_t i = 0; i < json_array_size(listed); i++) {
        json_t *object = json_array_get(listed, i);
        if (!edit->is_old_form || type_of(object) == nullptr ||
            json_integer_value(type_of(object)) != EMPTY_SLOT)
            json_array_append(objects, object);
    }
    g_autofree guint *numbers = g_new0(guint, json_array_size(objects) + 1);
    if (!give_numbers(edit, objects, numbers))
        return false;
    for (size_t i = 0; i < json_array_size(objects); i++) {
        RetroarcError cause;
        Actor *actor = level_actor(edit->level, numbers[i] - 1);
        ActorEdit one = {edit, json_array_get(objects, i), actor, *actor, .error = &cause};
        one.is_new = json_integer_at(one.object, "id") != numbers[i] ||
                     !level_has_slot(edit->old->level, numbers[i]);
        if (!read_properties(&one) || !check_type(&one) || !check_name(&one) || !read_frame(&one) ||
            !read_place(&one) || !read_trigger(&one, objects, numbers))
            return FAIL(edit->error, EINVAL, "object %lld: %s", json_integer_at(one.object, "id"),
                        cause.message);
    }
    return true;
}
