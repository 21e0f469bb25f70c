#include "games/adventure/views/text_files.h"

#include "formats/json.h"
#include "games/adventure/model/vocabulary.h"

static json_t *flags_json(Dialect dialect, uint32_t flags)
{
    json_t *names = json_array();
    for (unsigned bit = 0; bit < 32; bit++) {
        if ((flags >> bit & 1) == 0)
            continue;
        const char *name = tile_flag_name(dialect, flags, bit);
        json_append(&names, name != nullptr ? json_string(name) : json_sprintf("bit-%u", bit));
    }
    return names;
}

static json_t *tile_json(void *context, size_t id)
{
    Reader *reader = context;
    const uint32_t flags = game_tile_flags(reader, id);
    const int gender = game_tile_gender(reader, id);
    /* clang-format off */
    return json_pack("{s:i, s:o, s:s, s:o, s:I, s:s*}",
                     "id", (int)id,
                     "name", json_take_string(game_tile_name(reader, (int)id)),
                     "kind", tile_kind_name(tile_kind(flags)),
                     "flags", flags_json(reader->game->dialect, flags),
                     "flag_bits", (json_int_t)flags,
                     "gender", gender >= 0 ? gender_name((uint32_t)gender) : nullptr);
    /* clang-format on */
}

static json_t *items_json(Reader *reader, const Puzzle *puzzle)
{
    json_t *items = json_array();
    for (size_t i = 0; i < PUZZLE_ITEMS && puzzle_item(puzzle, i) != NO_ID; i++)
        /* clang-format off */
        json_append(&items, json_pack("{s:i, s:o, s:s, s:i}",
                                      "tile", puzzle->items[i],
                                      "name", json_take_string(game_tile_name(reader, puzzle->items[i])),
                                      "class", item_class_name((uint32_t)puzzle->item_classes[i]),
                                      "class_id", puzzle->item_classes[i]));
    /* clang-format on */
    return items;
}

static json_t *puzzle_json(void *context, size_t id)
{
    Reader *reader = context;
    Puzzle puzzle;
    if (!game_puzzle(reader, (int)id, &puzzle))
        return json_null();
    json_t *texts = json_object();
    for (size_t i = 0; i < PUZZLE_TEXTS; i++)
        json_object_set_new(texts, puzzle_text_name(i),
                            json_take_string(game_text(reader, puzzle.texts[i])));
    /* clang-format off */
    return json_pack("{s:i, s:o, s:s, s:i, s:o, s:o, s:i}",
                     "id", (int)id,
                     "name", json_take_string(game_puzzle_name(reader, (int)id)),
                     "type", puzzle_type_name((uint32_t)puzzle.type),
                     "type_id", puzzle.type,
                     "items", items_json(reader, &puzzle),
                     "texts", texts,
                     "unknown", puzzle.unknown);
    /* clang-format on */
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

static json_t *reference_json(Reader *reader, int id, char *(*name_of)(Reader *, int))
{
    if (id < 0)
        return json_null();
    return json_pack("{s:i, s:o}", "id", id, "name", json_take_string(name_of(reader, id)));
}

static json_t *character_json(void *context, size_t id)
{
    Reader *reader = context;
    Character character;
    if (!game_character(reader, (int)id, &character))
        return json_null();
    game_character_strength(reader, (int)id, &character);
    const bool is_weapon = character.kind == CHARACTER_WEAPON;
    /* clang-format off */
    return json_pack(
        "{s:i, s:o, s:s, s:i, s:s, s:i, s:o, s:o, s:o, s:o, s:o}",
        "id", (int)id,
        "name", json_take_string(game_name(reader, name_text(&character.name))),
        "kind", character_kind_name(character.kind), "kind_id", character.kind,
        "movement", movement_name(character.movement), "movement_id", character.movement,
        "health", has_part(character.parts, TAG_CHWP) ? json_integer(character.health) : json_null(),
        "damage", has_part(character.parts, TAG_CAUX) ? json_integer(character.damage) : json_null(),
        "weapon", reference_json(reader, is_weapon ? -1 : character.reference, game_character_name),
        "sound", reference_json(reader, is_weapon ? character.reference : -1, game_sound_name),
        "frames", frames_json(&character));
    /* clang-format on */
}

static json_t *sound_json(void *reader, size_t id)
{
    if (!game_has_sound(reader, (int)id))
        return json_null();
    g_autofree char *name = game_sound_name(reader, (int)id);
    return json_pack("{s:i, s:s}", "id", (int)id, "name", name != nullptr ? name : "");
}

static json_t *(*const RECORDS[FAMILY_COUNT])(void *reader, size_t id) = {
    [FAMILY_SOUND] = sound_json,
    [FAMILY_TILE] = tile_json,
    [FAMILY_PUZZLE] = puzzle_json,
    [FAMILY_CHARACTER] = character_json,
};

size_t game_data_count(Reader *reader, Family family)
{
    if (family == FAMILY_SOUND)
        return game_sound_count(reader);
    return family == FAMILY_TILE
               ? game_tile_count(reader)
               : game_record_count(reader, family == FAMILY_PUZZLE ? TAG_PUZ2 : TAG_CHAR);
}

json_t *game_data_record(Reader *reader, Family family, size_t id)
{
    return RECORDS[family](reader, id);
}

static bool write_table(GString *out, Reader *reader, Family family)
{
    return json_write_list(out,
                           (JsonList){nullptr, game_data_count(reader, family), RECORDS[family],
                                      .context = reader},
                           reader->error) &&
           !reader->failed;
}

bool game_data_write_tiles(GString *out, Reader *reader)
{
    return write_table(out, reader, FAMILY_TILE);
}

bool game_data_write_puzzles(GString *out, Reader *reader)
{
    return write_table(out, reader, FAMILY_PUZZLE);
}

bool game_data_write_characters(GString *out, Reader *reader)
{
    return write_table(out, reader, FAMILY_CHARACTER);
}

bool game_data_write_sounds(GString *out, Reader *reader)
{
    return write_table(out, reader, FAMILY_SOUND);
}
