#include "games/adventure/model/reader.h"

#include "games/adventure/model/game.h"

enum { FIRST_ADDED_SOUND = 18 };

static const char *const ADDED_SOUNDS[] = {"EERIE.MID", "EEP.WAV"};

void reader_fail(Reader *reader, const RetroarcError *cause)
{
    if (!reader->failed)
        *reader->error = *cause;
    reader->failed = true;
}

bool reader_require(Reader *reader, bool is_readable)
{
    if (!is_readable)
        reader_fail(reader, &reader->game->holes.error);
    return is_readable;
}

bool game_read_part(Reader *reader, Tag tag, int id, void *record, Arena *arena)
{
    const Table *table = &reader->game->tables[tag];
    reader_require(reader, table_state(table, id) != RECORD_UNREADABLE);
    if (table_state(table, id) != RECORD_PRESENT)
        return false;
    Cursor cursor = table_record(table, id);
    table->layout->transfer(&(Codec){reader->game->dialect, &cursor, .arena = arena}, record);
    set_part(record, tag, true);
    return true;
}

size_t game_record_count(Reader *reader, Tag tag)
{
    const Table *table = &reader->game->tables[tag];
    reader_require(reader, table->rest != RECORD_UNREADABLE);
    return table_length(table);
}

bool game_puzzle(Reader *reader, int id, Puzzle *puzzle)
{
    *puzzle = (Puzzle){};
    return game_read_part(reader, TAG_PUZ2, id, puzzle, nullptr);
}

bool game_character(Reader *reader, int id, Character *character)
{
    *character = (Character){.reference = -1};
    return game_read_part(reader, TAG_CHAR, id, character, nullptr);
}

void game_character_strength(Reader *reader, int id, Character *character)
{
    game_read_part(reader, TAG_CHWP, id, character, nullptr);
    game_read_part(reader, TAG_CAUX, id, character, nullptr);
}

size_t game_tile_count(Reader *reader)
{
    reader_require(reader, game_tiles_are_readable(reader->game));
    return reader->game->tile_count;
}

uint32_t game_tile_flags(Reader *reader, size_t tile)
{
    RetroarcError cause;
    const uint8_t *record = tiles_record(reader->game, tile, &cause);
    if (record == nullptr)
        reader_fail(reader, &cause);
    return record != nullptr ? little_u32(record) : 0;
}

int game_tile_gender(Reader *reader, size_t tile)
{
    Tile record = {};
    return game_read_part(reader, TAG_TGEN, (int)tile, &record, nullptr) ? record.gender : -1;
}

bool game_has_zone(Reader *reader, int zone)
{
    const Game *game = reader->game;
    reader_require(reader, zone < (int)game->zones->len || !game->zones_unreadable);
    return game_zone(game, zone) != nullptr;
}

static const char *added_sound(const Game *game, int sound)
{
    const size_t index = (size_t)sound - FIRST_ADDED_SOUND;
    const bool applies = game->dialect == DIALECT_DAW && index < G_N_ELEMENTS(ADDED_SOUNDS) &&
                         table_state(&game->tables[TAG_SNDS], sound) == RECORD_ABSENT;
    return applies ? ADDED_SOUNDS[index] : nullptr;
}

size_t game_sound_count(Reader *reader)
{
    size_t count = game_record_count(reader, TAG_SNDS);
    while (added_sound(reader->game, (int)count) != nullptr)
        count++;
    return count;
}

bool game_has_sound(Reader *reader, int sound)
{
    return game_read_part(reader, TAG_SNDS, sound, &(Sound){}, nullptr) ||
           added_sound(reader->game, sound) != nullptr;
}

static bool is_placeholder(uint8_t byte)
{
    return byte == PLACEHOLDER_REQUIRED || byte == PLACEHOLDER_REWARD;
}

static Charset *charset_for(Reader *reader, RawText text, bool has_placeholders)
{
    bool plain = true;
    for (size_t i = 0; i < text.size; i++)
        plain &= text.bytes[i] < 0x80 || (has_placeholders && is_placeholder(text.bytes[i]));
    if (plain)
        return code_page_plain(reader->game->code_page);
    RetroarcError cause;
    const Encoding *encoding = code_page_encoding(reader->game->code_page, &cause);
    if (encoding == nullptr)
        reader_fail(reader, &cause);
    return encoding != nullptr ? encoding->charset : nullptr;
}

char *game_text(Reader *reader, RawText text)
{
    Charset *charset = charset_for(reader, text, false);
    return charset != nullptr ? charset_decode(charset, text.bytes, text.size) : g_strdup("");
}

/*
 * Placeholders are found as bytes, since decoded they are ordinary letters in code page 1251. In
 * 932 and 950 the same bytes can be part of a longer character, so this steps by characters.
 */
char *game_dialogue(Reader *reader, RawText text)
{
    Charset *charset = charset_for(reader, text, true);
    GString *out = g_string_sized_new(text.size);
    for (size_t start = 0, at = 0, size = 1; charset != nullptr && at <= text.size; at += size) {
        const uint8_t byte = at < text.size ? text.bytes[at] : 0;
        size = byte < 0x80 ? 1 : charset_character_size(charset, text.bytes + at, text.size - at);
        if (at < text.size && (size > 1 || !is_placeholder(byte)))
            continue;
        g_autofree char *piece = charset_decode(charset, text.bytes + start, at - start);
        g_string_append(out, piece);
        if (at < text.size)
            g_string_append(out, byte == PLACEHOLDER_REQUIRED ? REQUIRED_ITEM : REWARD_ITEM);
        start = at + 1;
    }
    g_string_replace(out, "\r\n", "\n", 0);
    return g_string_free(out, FALSE);
}

static bool encode_piece(Charset *charset, const char *piece, bool is_dialogue, GString *out,
                         RetroarcError *error)
{
    size_t at = out->len;
    if (!charset_encode(charset, piece, out, error))
        return false;
    for (size_t size = 1; is_dialogue && at < out->len; at += size) {
        size = charset_character_size(charset, (const uint8_t *)out->str + at, out->len - at);
        if (size == 1 && is_placeholder((uint8_t)out->str[at])) {
            g_autofree char *letter = charset_decode(charset, (const uint8_t *)out->str + at, 1);
            return FAIL(error, EINVAL, "the game would show an item's name in place of '%s'",
                        letter);
        }
    }
    return true;
}

bool game_encode(const Game *game, const char *text, bool is_dialogue, GString *out,
                 RetroarcError *error)
{
    const Encoding *encoding = code_page_encoding(game->code_page, error);
    Charset *charset = encoding != nullptr ? encoding->charset : nullptr;
    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "\r\n", "\n", 0);
    g_string_replace(lines, "\n", "\r\n", 0);
    for (const char *rest = lines->str; charset != nullptr;) {
        const char *required = strstr(rest, REQUIRED_ITEM);
        const char *reward = strstr(rest, REWARD_ITEM);
        const char *next =
            required != nullptr && (reward == nullptr || required < reward) ? required : reward;
        g_autofree char *piece =
            next != nullptr ? g_strndup(rest, (size_t)(next - rest)) : g_strdup(rest);
        if (!encode_piece(charset, piece, is_dialogue, out, error)) {
            g_autoptr(GString) bytes = g_string_new(nullptr);
            if (!charset_encode(charset, text, bytes, &(RetroarcError){}))
                charset_advise(text, error);
            return false;
        }
        if (next == nullptr)
            return true;
        if (!is_dialogue)
            return FAIL(error, EINVAL, "the game puts an item's name only into dialogue");
        g_string_append_c(out,
                          (char)(next == required ? PLACEHOLDER_REQUIRED : PLACEHOLDER_REWARD));
        rest = strchr(next, '}') + 1;
    }
    return false;
}

char *game_name(Reader *reader, RawText name)
{
    return name.size > 0 ? game_text(reader, name) : nullptr;
}

char *game_tile_name(Reader *reader, int tile)
{
    Tile record = {};
    game_read_part(reader, TAG_TNAM, tile, &record, nullptr);
    return game_name(reader, name_text(&record.name));
}

char *game_zone_name(Reader *reader, int zone)
{
    Zone record = {};
    game_read_part(reader, TAG_ZNAM, zone, &record, nullptr);
    return game_name(reader, name_text(&record.name));
}

char *game_puzzle_name(Reader *reader, int puzzle)
{
    Puzzle record = {};
    game_read_part(reader, TAG_PNAM, puzzle, &record, nullptr);
    return game_name(reader, name_text(&record.name));
}

char *game_sound_name(Reader *reader, int sound)
{
    Sound record = {};
    return game_read_part(reader, TAG_SNDS, sound, &record, nullptr)
               ? sound_name(reader, &record)
               : g_strdup(added_sound(reader->game, sound));
}

char *sound_name(Reader *reader, const Sound *sound)
{
    /* Decoded first: in code page 932, a backslash's byte can be half of a character. */
    g_autofree char *path = game_text(reader, text_up_to_nul(sound->path.bytes, sound->path.size));
    const char *backslash = strrchr(path, '\\');
    const char *name = backslash != nullptr ? backslash + 1 : path;
    return *name != '\0' ? g_strdup(name) : nullptr;
}

char *game_character_name(Reader *reader, int character)
{
    Character found;
    return game_character(reader, character, &found) ? game_name(reader, name_text(&found.name))
                                                     : nullptr;
}
