/* The files of data/ that come from the index of usage. */
#include "games/adventure/views/text_files.h"

#include "formats/json.h"
#include "games/adventure/model/usage.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/model/zone.h"

static json_t *number_or_null(int number)
{
    return number >= 0 ? json_integer(number) : json_null();
}

static json_t *exits_json(const GArray *exits)
{
    json_t *list = json_array();
    for (size_t i = 0; exits != nullptr && i < exits->len; i++) {
        const Exit *exit = &g_array_index(exits, Exit, i);
        /* clang-format off */
        json_append(&list, json_pack("{s:o, s:o, s:s, s:i, s:o*}",
                                     "x", number_or_null(exit->x), "y", number_or_null(exit->y),
                                     "type", exit->type, "zone", exit->zone,
                                     "action", exit->action >= 0 ? json_integer(exit->action) : nullptr));
        /* clang-format on */
    }
    return list;
}

static void write_ids(GString *out, const char *key, IdList list)
{
    g_string_append(g_string_append(g_string_append(out, ", \""), key), "\": ");
    json_write_numbers(out, list.ids, list.count, 0);
}

static bool write_zone(GString *out, void *context, size_t id, RetroarcError *error)
{
    Reader *reader = context;
    const ZoneRecord *record = game_zone(reader->game, (int)id);
    if (record == nullptr)
        return json_write_value(out, json_null(), error);
    g_autoptr(Zone) zone = zone_load(reader->game, record, ZONE_TILE_LISTS, nullptr, error);
    if (zone == nullptr)
        return false;
    const bool is_dta = reader->game->dialect == DIALECT_DTA;
    /* clang-format off */
    json_t *head = json_pack("{s:i, s:s, s:I, s:o, s:i, s:i, s:o}",
        "id", (int)id, "type", zone_type_name(record->header.type), "type_id", (json_int_t)record->header.type,
        is_dta ? "planet" : "name",
        is_dta ? json_string(planet_name(record->header.planet)) : json_take_string(game_zone_name(reader, (int)id)),
        "width", record->header.width, "height", record->header.height,
        "exits", exits_json(usage_exits(reader, (int)id)));
    /* clang-format on */
    if (!json_write_members(g_string_append_c(out, '{'), head, error))
        return false;
    write_ids(out, "entered_from", usage_entered_from(reader, (int)id));
    for (TileList list = 0; list < LIST_COUNT; list++) {
        const size_t count = zone->tile_lists[list].size / 2;
        g_autofree int *tiles = g_new(int, count);
        for (size_t i = 0; i < count; i++)
            tiles[i] = tile_list_at(zone->tile_lists[list], i);
        write_ids(out, tile_list_name(list), (IdList){tiles, count});
    }
    g_string_append_c(out, '}');
    return true;
}

bool usage_write_zones(GString *out, Reader *reader)
{
    reader_require(reader, !reader->game->zones_unreadable);
    const JsonList zones = {nullptr, reader->game->zones->len, .context = reader,
                            .write = write_zone};
    return json_write_list(out, zones, reader->error) && !reader->failed;
}

typedef struct {
    Reader *reader;
    Used used;
} Uses;

static bool write_uses(GString *out, void *context, size_t id,
                       [[maybe_unused]] RetroarcError *error)
{
    static const char *const KEYS[USED_KINDS][USER_KINDS] = {
        [USED_TILE] = {"zones", "scripts", "characters", "puzzles"},
        [USED_SOUND] = {nullptr, "scripts", "characters", nullptr},
        [USED_CHARACTER] = {"zones", "scripts", "characters", nullptr},
    };
    const Uses *uses = context;
    size_t count = 0;
    json_write_template(out, "{\"id\": #", (const int[]){(int)id});
    for (User user = 0; user < USER_KINDS; user++) {
        const IdList users = usage_users(uses->reader, uses->used, (int)id, user);
        count += users.count;
        if (KEYS[uses->used][user] != nullptr)
            write_ids(out, KEYS[uses->used][user], users);
    }
    g_string_append(out, count == 0 ? ", \"unreferenced\": true}" : ", \"unreferenced\": false}");
    return true;
}

bool usage_write_uses(GString *out, Reader *reader)
{
    const JsonList lists[] = {
        {"tiles", game_tile_count(reader), .context = &(Uses){reader, USED_TILE},
         .write = write_uses},
        {"sounds", game_sound_count(reader), .context = &(Uses){reader, USED_SOUND},
         .write = write_uses},
        {"characters", game_record_count(reader, TAG_CHAR),
         .context = &(Uses){reader, USED_CHARACTER}, .write = write_uses},
    };
    return json_write_object(out, json_object(), lists, G_N_ELEMENTS(lists), reader->error) &&
           !reader->failed;
}
