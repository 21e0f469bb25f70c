#include "render/game_data.h"

#include "base/cursor.h"
#include "formats/adventure/vocabulary.h"
#include "render/json.h"

typedef struct {
    const Game *game;
    const uint32_t *flags;
} Tiles;

static json_t *flags_json(Dialect dialect, uint32_t flags)
{
    json_t *names = json_array();
    for (unsigned bit = 0; bit < 32; bit++) {
        if ((flags >> bit & 1) == 0)
            continue;
        const char *name = tile_flag_name(dialect, flags, bit);
        json_append(&names, name != NULL ? json_string(name) : json_sprintf("bit-%u", bit));
    }
    return names;
}

static json_t *tile_json(const void *context, size_t id)
{
    const Tiles *tiles = context;
    const Game *game = tiles->game;
    const uint32_t flags = tiles->flags[id];
    const bool has_gender = (id + 1) * 2 <= game->genders.size;
    /* clang-format off */
    return json_pack("{s:i, s:o, s:s, s:o, s:I, s:s*}",
                     "id", (int)id,
                     "name", json_take_string(game_tile_name(game, (int)id)),
                     "kind", tile_kind_name(tile_kind(flags)),
                     "flags", flags_json(game->dialect, flags),
                     "flag_bits", (json_int_t)flags,
                     "gender",
                     has_gender ? gender_name(little_u16(game->genders.bytes + id * 2)) : NULL);
    /* clang-format on */
}

bool game_data_write_tiles(GString *out, const Game *game, RetroarcError *error)
{
    Tiles tiles = {game, game_tile_flags(game, error)};
    return tiles.flags != NULL &&
           json_write_list(out, (JsonList){NULL, game->tile_count, tile_json, .context = &tiles},
                           error);
}

static json_t *items_json(const Game *game, const Puzzle *puzzle)
{
    json_t *items = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(puzzle->items) && puzzle->items[i] != NO_ID; i++)
        /* clang-format off */
        json_append(&items, json_pack("{s:i, s:o, s:s, s:i}",
                                      "tile", puzzle->items[i],
                                      "name", json_take_string(game_tile_name(game, puzzle->items[i])),
                                      "class", item_class_name((uint32_t)puzzle->item_classes[i]),
                                      "class_id", puzzle->item_classes[i]));
    /* clang-format on */
    return items;
}

static json_t *puzzle_json(const void *context, size_t id)
{
    const Game *game = context;
    const Puzzle *puzzle = game->puzzles->pdata[id];
    if (puzzle == NULL)
        return json_null();
    /* clang-format off */
    return json_pack("{s:i, s:o, s:s, s:i, s:o, s:{s:o, s:o, s:o, s:o, s:o}, s:i}",
                     "id", (int)id,
                     "name", json_take_string(game_name(game, puzzle->name)),
                     "type", puzzle_type_name((uint32_t)puzzle->type),
                     "type_id", puzzle->type,
                     "items", items_json(game, puzzle),
                     "texts",
                     "request", json_take_string(game_text(game, puzzle->texts[0])),
                     "thanks", json_take_string(game_text(game, puzzle->texts[1])),
                     "offer", json_take_string(game_text(game, puzzle->texts[2])),
                     "briefing", json_take_string(game_text(game, puzzle->texts[3])),
                     "extra", json_take_string(game_text(game, puzzle->texts[4])),
                     "unknown", puzzle->unknown);
    /* clang-format on */
}

bool game_data_write_puzzles(GString *out, const Game *game, RetroarcError *error)
{
    return json_write_list(out, (JsonList){NULL, game->puzzles->len, puzzle_json, .context = game},
                           error);
}

static json_t *frames_json(const Character *character)
{
    json_t *frames = json_array();
    for (size_t i = 0; i < CHARACTER_FRAMES; i++)
        if (character->frames[i] != NO_ID)
            json_append(&frames, json_pack("{s:o, s:i}", "name",
                                           json_take_string(character_frame_name(character, i)),
                                           "tile", character->frames[i]));
    return frames;
}

static json_t *reference_json(const Game *game, const Character *character, bool applies,
                              char *(*name_of)(const Game *, int))
{
    if (!applies || !character->has_weapon_record || character->reference < 0)
        return json_null();
    return json_pack("{s:i, s:o}", "id", character->reference, "name",
                     json_take_string(name_of(game, character->reference)));
}

static json_t *character_json(const void *context, size_t id)
{
    const Game *game = context;
    const Character *character = game->characters->pdata[id];
    if (character == NULL)
        return json_null();
    const bool is_weapon = character->kind == CHARACTER_WEAPON;
    /* clang-format off */
    return json_pack(
        "{s:i, s:o, s:s, s:i, s:s, s:i, s:o, s:o, s:o, s:o, s:o}",
        "id", (int)id,
        "name", json_take_string(game_name(game, character->name)),
        "kind", character_kind_name(character->kind), "kind_id", character->kind,
        "movement", movement_name(character->movement), "movement_id", character->movement,
        "health", character->has_weapon_record ? json_integer(character->health) : json_null(),
        "damage", character->has_damage_record ? json_integer(character->damage) : json_null(),
        "weapon", reference_json(game, character, !is_weapon, game_character_name),
        "sound", reference_json(game, character, is_weapon, game_sound_name),
        "frames", frames_json(character));
    /* clang-format on */
}

bool game_data_write_characters(GString *out, const Game *game, RetroarcError *error)
{
    return json_write_list(
        out, (JsonList){NULL, game->characters->len, character_json, .context = game}, error);
}

static json_t *sound_json(const void *game, size_t id)
{
    g_autofree char *name = game_sound_name(game, (int)id);
    return json_pack("{s:i, s:s}", "id", (int)id, "name", name != NULL ? name : "");
}

bool game_data_write_sounds(GString *out, const Game *game, RetroarcError *error)
{
    return json_write_list(out, (JsonList){NULL, game->sounds->len, sound_json, .context = game},
                           error);
}
