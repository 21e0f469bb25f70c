/* A map's own properties, as views/map_objects.c writes them. */
#include "games/adventure/edit/fields.h"

#include "formats/tiled/tiled_reader.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/views/maps.h"

/* Tiled keeps them as a list. One that is not there is empty. */
static json_t *as_object(const json_t *properties)
{
    json_t *object = json_pack("{s:s}", "name", "");
    for (TileList list = 0; list < LIST_COUNT; list++) {
        g_autofree char *key = g_strconcat(tile_list_name(list), "_ids", nullptr);
        json_object_set_new(object, tile_list_name(list), json_string(""));
        json_object_set_new(object, key, json_string(""));
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        json_object_set(object, json_text_at(property, "name"), json_object_get(property, "value"));
    }
    return object;
}

/* "18 (Lightsaber), 512": what is in brackets is a comment. */
static bool read_ids(Fields fields, const char *key, GString *ids)
{
    const json_t *value = json_object_get(fields.now, key);
    g_autofree char *number = g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    g_autoptr(GRegex) comment = g_regex_new("\\(.*?\\)(?=\\s*(,\\s*\\d|,?\\s*$))", 0, 0, nullptr);
    g_autofree char *bare = g_regex_replace_literal(
        comment, json_is_integer(value) ? number : json_text_at(fields.now, key), -1, 0, "", 0,
        nullptr);
    g_auto(GStrv) words = g_strsplit_set(bare, ", ", -1);
    for (char **word = words; *word != nullptr; word++) {
        guint64 id = 0;
        if (**word != '\0' && (!g_ascii_string_to_unsigned(*word, 10, 0, NO_ID, &id, nullptr) ||
                               ids->len / 2 == NO_ID))
            return REFUSE(&fields, "its '%s' must be tiles' numbers, with commas between them",
                          key);
        if (**word != '\0')
            append_u16(ids, (unsigned)id);
    }
    return true;
}

static bool read_list(Fields fields, TileList list, Zone *zone)
{
    const char *key = tile_list_name(list);
    g_autofree char *ids_key = g_strconcat(key, "_ids", nullptr);
    g_autoptr(GString) named = g_string_new(nullptr);
    g_autoptr(GString) bare = g_string_new(nullptr);
    if (!read_ids(fields, key, named) || !read_ids(fields, ids_key, bare))
        return false;
    g_autoptr(GString) before = g_string_new(nullptr);
    read_ids(fields_within(fields, fields.before, nullptr), ids_key, before);
    const GString *ids = g_string_equal(bare, before) ? named : bare;
    if (!g_string_equal(named, ids) && !g_string_equal(named, before) && named->len > 0)
        return REFUSE(&fields, "its '%s' and its '%s' disagree; change both, or just one", key,
                      ids_key);
    if (list == LIST_GOAL_ITEMS && ids->len > 0 && fields.reader->game->dialect == DIALECT_DAW)
        return REFUSE(&fields, "this game's zones have no '%s'", key);
    if (!raw_texts_equal(zone->tile_lists[list], (RawText){(const uint8_t *)ids->str, ids->len}))
        zone->tile_lists[list] = model_keep(fields.editor->model, ids->str, ids->len);
    return true;
}

static bool read_numbers(Fields fields, Zone *zone)
{
    ZoneHeader *header = &zone->header;
    json_int_t type = header->type;
    json_int_t planet = header->planet;
    json_int_t counter = header->shared_counter;
    json_int_t izax = zone->izax_unknown;
    json_int_t izx4 = zone->izx4_unknown;
    if (!fields_named(fields, "type", zone_type_name, RANGE_U32, &type) ||
        !fields_named(fields, "planet", planet_name, RANGE_U16, &planet) ||
        !fields_number(fields, "shared_counter", RANGE_S16, &counter) ||
        !fields_number(fields, "izax_unknown", RANGE_U16, &izax) ||
        !fields_number(fields, "izx4_unknown", RANGE_U16, &izx4))
        return false;
    header->type = (uint32_t)type;
    if (planet != header->planet)
        header->planet = header->planet_again = (uint16_t)planet;
    header->shared_counter = (uint16_t)counter;
    zone->izax_unknown = (uint16_t)izax;
    zone->izx4_unknown = (uint16_t)izx4;
    return true;
}

/* A new zone's map is usually a copy of another's, whose number it still has. */
static const ZoneRecord *start_from_model(const EditedMap *edited)
{
    const json_t *named = tiled_find_property(edited->map, "zone");
    const ZoneRecord *model = json_is_integer(named)
                                  ? game_zone(edited->reader->game, (int)json_integer_value(named))
                                  : nullptr;
    if (model != nullptr) {
        const Zone *copied = model_record(edited->editor->base, FAMILY_ZONE, model->id);
        edited->zone->header = copied->header;
        edited->zone->header.index = edited->id;
        edited->zone->name = copied->name;
        edited->zone->izax_unknown = copied->izax_unknown;
        edited->zone->izx4_unknown = copied->izx4_unknown;
    }
    return model;
}

bool pack_properties(const EditedMap *edited, bool *has_changed)
{
    Zone *zone = edited->zone;
    const bool is_dta = edited->reader->game->dialect == DIALECT_DTA;
    const ZoneRecord *own = game_zone(edited->reader->game, edited->id);
    const ZoneRecord *record = own != nullptr ? own : start_from_model(edited);
    g_autoptr(json_t) shown =
        record != nullptr
            ? map_zone_properties(edited->reader, record,
                                  model_record(edited->editor->base, FAMILY_ZONE, record->id))
            : nullptr;
    g_autoptr(json_t) before = as_object(shown);
    g_autoptr(json_t) now = as_object(json_object_get(edited->map, "properties"));
    const Fields fields = {edited->reader, edited->editor, now, before};
    const char *const keys[] = {"zone",
                                "name",
                                "type",
                                "type_id",
                                "required_items",
                                "required_items_ids",
                                "goal_items",
                                "goal_items_ids",
                                "provided_items",
                                "provided_items_ids",
                                "npcs",
                                "npcs_ids",
                                "izax_unknown",
                                "izx4_unknown",
                                is_dta ? "planet" : nullptr,
                                "planet_id",
                                "shared_counter",
                                nullptr};
    Zone old;
    memcpy(&old, zone, sizeof old);
    if (!fields_check_keys(fields, keys) || !read_numbers(fields, zone) ||
        !fields_name(fields, SHORT_NAME_SIZE, &zone->name))
        return false;
    if (own != nullptr && fields_changed(fields, "zone") != nullptr)
        return REFUSE(edited,
                      "its 'zone' is not %u, but the original has a zone of that number; a copied "
                      "map needs the next free number, and an original that lacks this mod",
                      edited->id);
    if (fields_changed(fields, "name") != nullptr && is_dta)
        return REFUSE(edited, "this game's zones have no 'name'");
    zone->parts |= (Parts)(fields_changed(fields, "name") != nullptr) << TAG_ZNAM;
    for (TileList list = 0; list < LIST_COUNT; list++)
        if (!read_list(fields, list, zone))
            return false;
    *has_changed = memcmp((const char *)&old, (const char *)zone, sizeof old) != 0;
    return true;
}
