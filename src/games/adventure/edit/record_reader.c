/* The records of data/'s tables, as views/data_files.c writes them. */
#include "games/adventure/edit/fields.h"

#include "games/adventure/model/texts.h"
#include "games/adventure/model/vocabulary.h"

enum { FLAG_BITS = 32, LONGEST_SOUND_NAME = 15 /* for the game's buffer */ };

static Dialect dialect_of(Fields fields)
{
    return fields.reader->game->dialect;
}

/* The low bits come first, since they say what the high ones are called. */
static bool read_flag_names(Fields fields, const json_t *names, json_int_t *flags)
{
    uint32_t bits = 0;
    size_t found = 0;
    for (unsigned bit = 0; bit < FLAG_BITS; bit++) {
        g_autofree char *number = g_strdup_printf("bit-%u", bit);
        const char *name = tile_flag_name(dialect_of(fields), bits, bit);
        for (size_t i = 0; i < json_array_size(names); i++) {
            const char *given = json_string_value(json_array_get(names, i));
            if (given != nullptr && (g_strcmp0(given, name) == 0 || strcmp(given, number) == 0)) {
                bits |= 1U << bit;
                found++;
            }
        }
    }
    if (!json_is_array(names) || found < json_array_size(names))
        return REFUSE(&fields,
                      "its 'flags' must be a list of those that a tile of its kind can have");
    if (fields_changed(fields, "flag_bits") != nullptr && *flags != bits)
        return REFUSE(
            &fields,
            "its 'flags' make %u, but its 'flag_bits' differ; change both, or leave one out", bits);
    *flags = bits;
    return true;
}

static bool read_flags(Fields fields, Tile *tile)
{
    json_int_t flags = tile->flags;
    const json_t *names = fields_changed(fields, "flags");
    if (!fields_number(fields, "flag_bits", RANGE_U32, &flags) ||
        (names != nullptr && !read_flag_names(fields, names, &flags)))
        return false;
    tile->flags = (uint32_t)flags;
    const char *kind = json_text_at(fields.now, "kind");
    if (fields_changed(fields, "kind") == nullptr ||
        strcmp(kind, tile_kind_name(tile_kind(tile->flags))) == 0)
        return true;
    if (names != nullptr || fields_changed(fields, "flag_bits") != nullptr)
        return REFUSE(
            &fields,
            "its 'kind' is '%s', but its flags make it '%s'; change both, or leave one out", kind,
            tile_kind_name(tile_kind(tile->flags)));
    return tile_set_kind(&tile->flags, kind) || REFUSE(&fields, "'%s' is not a kind of tile", kind);
}

bool fields_read_tile(Fields fields, void *record)
{
    Tile *tile = record;
    json_int_t gender = tile->gender;
    if (!fields_check_keys(fields, (const char *[]){"id", "name", "kind", "flags", "flag_bits",
                                                    "gender", nullptr}) ||
        !read_flags(fields, tile) ||
        !fields_name(fields, tile_name_size(dialect_of(fields)), &tile->name) ||
        !fields_named(fields, "gender", gender_name, RANGE_U16, &gender))
        return false;
    if (fields_changed(fields, "name") != nullptr)
        set_part(&tile->parts, TAG_TNAM, name_text(&tile->name).size > 0);
    tile->gender = (uint16_t)gender;
    return fields_changed(fields, "gender") == nullptr ||
           model_section(fields.editor->model, TAG_TGEN) != nullptr ||
           REFUSE(&fields, "only the official translations have a 'gender'");
}

bool fields_read_sound(Fields fields, void *record)
{
    Sound *sound = record;
    RawText name = {};
    if (!fields_check_keys(fields, (const char *[]){"id", "name", nullptr}) ||
        !fields_text(fields, "name", LONGEST_SOUND_NAME, &name))
        return false;
    if (name.size == 0 && fields.before == nullptr)
        return REFUSE(&fields, "it needs a 'name', which is that of its file");
    if (name.bytes == nullptr)
        return true;
    if (!has_part(sound->parts, TAG_SNDS))
        return REFUSE(&fields, "the game's program names this sound itself");
    /* Indiana Jones has whole paths, of which the tree shows the end. */
    const uint8_t *backslash =
        sound->path.size > 0 ? memrchr(sound->path.bytes, '\\', sound->path.size) : nullptr;
    g_autoptr(GString) path =
        g_string_new_len((const char *)sound->path.bytes,
                         backslash != nullptr ? backslash + 1 - sound->path.bytes : 0);
    g_string_append_len(path, (const char *)name.bytes, (gssize)name.size);
    sound->path = model_keep(fields.editor->model, path->str, path->len + 1);
    return true;
}

/* The slots' names depend on the kind and the movement, which may have just changed. */
static size_t find_slot(const Character *character, const char *name)
{
    size_t slot = 0;
    for (; slot < CHARACTER_FRAMES; slot++) {
        g_autofree char *own = character_frame_name(character, slot);
        if (strcmp(own, name) == 0)
            break;
    }
    return slot;
}

static bool read_frames(Fields fields, const Character *before, Character *character)
{
    const json_t *frames = fields_changed(fields, "frames");
    if (frames == nullptr)
        return true;
    memset(character->frames, UINT8_MAX, sizeof character->frames);
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const Fields frame = fields_within(fields, json_array_get(frames, i), nullptr);
        const char *name = json_text_at(frame.now, "name");
        const size_t slot =
            find_slot(find_slot(character, name) < CHARACTER_FRAMES ? character : before, name);
        json_int_t tile = NO_ID;
        if (!fields_check_keys(frame, (const char *[]){"tile", "name", nullptr}) ||
            !fields_number(frame, "tile", RANGE_U16, &tile))
            return false;
        if (slot == CHARACTER_FRAMES || character->frames[slot] != NO_ID)
            return REFUSE(&fields, "such a character has no frame '%s', or it is there twice",
                          name);
        character->frames[slot] = (uint16_t)tile;
    }
    return json_is_array(frames) || REFUSE(&fields, "its 'frames' must be a list");
}

/* One field holds a weapon's sound, or anyone else's weapon. */
static bool read_reference(Fields fields, Character *character)
{
    const bool is_weapon = character->kind == CHARACTER_WEAPON;
    const char *key = is_weapon ? "sound" : "weapon";
    const json_t *other = fields_changed(fields, is_weapon ? "weapon" : "sound");
    const Fields target =
        fields_within(fields, fields_changed(fields, key), json_object_get(fields.before, key));
    if (other != nullptr && !json_is_null(other))
        return REFUSE(&fields, "only a weapon has a 'sound', and only others have a 'weapon'");
    json_int_t id = other != nullptr || json_is_null(target.now) ? -1 : character->reference;
    if (target.now != nullptr && !json_is_null(target.now) &&
        (!fields_check_keys(target, (const char *[]){"id", "name", nullptr}) ||
         !fields_reference(target, "id", is_weapon ? FAMILY_SOUND : FAMILY_CHARACTER, &id)))
        return false;
    character->parts |= (Parts)(id != character->reference) << TAG_CHWP;
    character->reference = (int16_t)MIN(id, INT16_MAX);
    return true;
}

static bool read_strength(Fields fields, const char *key, Tag tag, Character *character,
                          int16_t *strength)
{
    const json_t *changed = fields_changed(fields, key);
    json_int_t value = *strength;
    if (changed != nullptr)
        set_part(&character->parts, tag, !json_is_null(changed));
    const bool is_read = json_is_null(changed) || fields_number(fields, key, RANGE_S16, &value);
    *strength = (int16_t)value;
    return is_read;
}

bool fields_read_character(Fields fields, void *record)
{
    static const char *const KEYS[] = {"id",       "name",        "kind",   "kind_id",
                                       "movement", "movement_id", "health", "damage",
                                       "weapon",   "sound",       "frames", nullptr};
    Character *character = record;
    const Character before = *character;
    json_int_t kind = character->kind;
    json_int_t movement = character->movement;
    if (!fields_check_keys(fields, KEYS) ||
        !fields_name(fields, SHORT_NAME_SIZE, &character->name) ||
        !fields_named(fields, "kind", character_kind_name, RANGE_U16, &kind) ||
        !fields_named(fields, "movement", movement_name, RANGE_U16, &movement))
        return false;
    character->kind = (uint16_t)kind;
    character->movement = (uint16_t)movement;
    if (!read_strength(fields, "health", TAG_CHWP, character, &character->health) ||
        !read_strength(fields, "damage", TAG_CAUX, character, &character->damage) ||
        !read_reference(fields, character))
        return false;
    if (json_is_null(fields_changed(fields, "health")) && character->reference >= 0)
        return REFUSE(
            &fields,
            "its 'health' can be null only if it has no weapon or sound, which are stored with it");
    return read_frames(fields, &before, character);
}

static bool read_items(Fields fields, Puzzle *puzzle)
{
    const json_t *items = fields_changed(fields, "items");
    const size_t most =
        dialect_of(fields) == DIALECT_DTA && puzzle->type == PUZZLE_MISSION ? PUZZLE_ITEMS : 1;
    if (items != nullptr && (!json_is_array(items) || json_array_size(items) > most))
        return REFUSE(&fields, "its 'items' must be a list of at most %zu", most);
    for (size_t i = 0; items != nullptr && i < most; i++) {
        const Fields item =
            fields_within(fields, json_array_get(items, i),
                          json_array_get(json_object_get(fields.before, "items"), i));
        json_int_t tile = item.now != nullptr ? puzzle->items[i] : NO_ID;
        json_int_t item_class = puzzle->item_classes[i];
        if (item.now != nullptr &&
            (!fields_check_keys(item,
                                (const char *[]){"tile", "name", "class", "class_id", nullptr}) ||
             !fields_reference(item, "tile", FAMILY_TILE, &tile) ||
             !fields_named(item, "class", item_class_name, RANGE_S32, &item_class)))
            return false;
        puzzle->items[i] = (uint16_t)tile;
        puzzle->item_classes[i] = (int32_t)item_class;
    }
    return true;
}

static bool read_texts(Fields fields, Puzzle *puzzle)
{
    const Fields texts = fields_within(fields, fields_changed(fields, "texts"),
                                       json_object_get(fields.before, "texts"));
    const char *keys[PUZZLE_TEXTS + 1] = {nullptr};
    for (size_t i = 0; i < PUZZLE_TEXTS; i++) {
        keys[i] = puzzle_text_name(i);
        if (!fields_text(texts, keys[i], text_room(dialect_of(fields), TEXT_PUZZLE),
                         &puzzle->texts[i]))
            return false;
    }
    return texts.now == nullptr || fields_check_keys(texts, keys);
}

bool fields_read_puzzle(Fields fields, void *record)
{
    Puzzle *puzzle = record;
    json_int_t type = puzzle->type;
    json_int_t unknown = puzzle->unknown;
    if (!fields_check_keys(fields, (const char *[]){"id", "name", "type", "type_id", "items",
                                                    "texts", "unknown", nullptr}) ||
        !fields_name(fields, SHORT_NAME_SIZE, &puzzle->name) ||
        !fields_named(fields, "type", puzzle_type_name, RANGE_S32, &type) ||
        !fields_number(fields, "unknown", RANGE_U16, &unknown))
        return false;
    puzzle->type = (int32_t)type;
    puzzle->unknown = (uint16_t)unknown;
    if (dialect_of(fields) == DIALECT_DTA && name_text(&puzzle->name).size > 0)
        return REFUSE(&fields, "this game's puzzles have no 'name'");
    return read_items(fields, puzzle) && read_texts(fields, puzzle);
}
