#include "formats/adventure/catalog.h"

#include "base/bounds.h"
#include "formats/adventure/records.h"
#include "formats/adventure/vocabulary.h"

#include <inttypes.h>

enum { PUZZLE_MISSION = 3 };

static void locate_startup(Game *game, Problems *problems)
{
    const Entry *section = section_find(game, "STUP");
    if (section == NULL)
        return;
    const uint64_t needed = (uint64_t)STARTUP_SIDE * STARTUP_SIDE;
    if (section->span.size >= needed)
        game->startup_offset = section->span.offset;
    if (section->span.size != needed)
        problems_add(entry_problems(section, problems), "STUP", section->span.offset,
                     "the picture needs %" PRIu64 " bytes, but has %" PRIu64, needed,
                     section->span.size);
}

static void locate_tiles(Game *game, Problems *problems)
{
    const Entry *section = section_find(game, "TILE");
    if (section == NULL)
        return;
    game->tiles_offset = section->span.offset;
    game->tile_count = MIN(section->span.size / TILE_RECORD_SIZE, LIMIT_TILES);
    uint64_t used = (uint64_t)game->tile_count * TILE_RECORD_SIZE;
    if (used < section->span.size)
        problems_add(entry_problems(section, problems), "TILE", section->span.offset + used,
                     "the last %" PRIu64 " bytes %s", section->span.size - used,
                     game->tile_count == LIMIT_TILES ? "are past the limit on tiles"
                                                     : "are not a whole tile");
}

/* Copies `item` into the table if it was read whole. */
static void put(Cursor *cursor, GPtrArray *table, uint16_t id, const void *item, size_t size)
{
    if (table_at(table, id) != NULL)
        cursor_note_flaw(cursor, "the record that ends here repeats an id, and is left out");
    if (cursor->fault != NULL || table_at(table, id) != NULL)
        return;
    if (id >= table->len)
        g_ptr_array_set_size(table, id + 1);
    table->pdata[id] = g_memdup2(item, size);
}

/* For the lists whose ids run 0, 1, 2 and so on. */
static void put_next(Cursor *cursor, GPtrArray *table, uint16_t id, const void *item, size_t size)
{
    if (id > table->len)
        cursor_note_flaw(cursor, "the record that ends here has an id that is out of sequence");
    put(cursor, table, id, item, size);
}

static void parse_sounds(Cursor *cursor, Game *game)
{
    int count = abs((int16_t)cursor_u16(cursor));
    for (int id = 0; id < count && cursor->fault == NULL; id++) {
        RawText name = cursor_name(cursor, cursor_u16(cursor));
        if (name.size > LIMIT_SOUND_NAME_BYTES)
            cursor_fail(cursor, "the sound name that ends here is past the limit on length");
        put(cursor, game->sounds, (uint16_t)id, &name, sizeof name);
    }
}

static void parse_puzzles(Cursor *cursor, Game *game)
{
    const bool has_second_item = game->dialect == DIALECT_DTA;
    for (uint16_t id = 0; cursor_next_id(cursor, &id);) {
        Puzzle puzzle = {0};
        cursor_block(cursor, "IPUZ");
        puzzle.type = (int32_t)cursor_u32(cursor);
        puzzle.item_classes[0] = (int32_t)cursor_u32(cursor);
        if (has_second_item)
            puzzle.item_classes[1] = (int32_t)cursor_u32(cursor);
        puzzle.unknown = cursor_u16(cursor);
        for (size_t i = 0; i < PUZZLE_TEXTS; i++)
            puzzle.texts[i] = cursor_string(cursor);
        puzzle.items[0] = cursor_u16(cursor);
        uint16_t second_item = has_second_item ? cursor_u16(cursor) : NO_ID;
        puzzle.items[1] = puzzle.type == PUZZLE_MISSION ? second_item : NO_ID;
        put_next(cursor, game->puzzles, id, &puzzle, sizeof puzzle);
    }
}

static void parse_puzzle_names(Cursor *cursor, Game *game)
{
    int count = cursor_u16(cursor);
    for (int id = 0; id < count && cursor->fault == NULL; id++) {
        RawText name = cursor_name(cursor, 16);
        Puzzle *puzzle = table_at(game->puzzles, id);
        if (puzzle != NULL)
            puzzle->name = name;
    }
}

static void parse_characters(Cursor *cursor, Game *game)
{
    for (uint16_t id = 0; cursor_next_id(cursor, &id);) {
        Character character = {.offset = cursor_offset(cursor)};
        cursor_block(cursor, "ICHA");
        character.name = cursor_name(cursor, 16);
        character.kind = cursor_u16(cursor);
        character.movement = cursor_u16(cursor);
        if (game->dialect == DIALECT_DTA)
            cursor_take(cursor, 6); /* of unknown purpose */
        for (size_t i = 0; i < CHARACTER_FRAMES; i++)
            character.frames[i] = cursor_u16(cursor);
        put_next(cursor, game->characters, id, &character, sizeof character);
    }
}

/* NULL after a fault, and for a character that is not there. */
static Character *addressed_character(Cursor *cursor, const Game *game, uint16_t id,
                                      size_t position)
{
    /* Only for a wrong id: the loss of a character is the problem of its own section. */
    if (id != position && table_at(game->characters, id) == NULL)
        cursor_note_flaw(cursor, "the record that ends here is for no character");
    return cursor->fault == NULL ? table_at(game->characters, id) : NULL;
}

static void parse_weapons(Cursor *cursor, Game *game)
{
    for (uint16_t id = 0, position = 0; cursor_next_id(cursor, &id); position++) {
        int16_t reference = (int16_t)cursor_u16(cursor);
        int16_t health = (int16_t)cursor_u16(cursor);
        Character *character = addressed_character(cursor, game, id, position);
        if (character != NULL) {
            character->has_weapon_record = true;
            character->reference = reference;
            character->health = health;
        }
    }
}

static void parse_damage(Cursor *cursor, Game *game)
{
    for (uint16_t id = 0, position = 0; cursor_next_id(cursor, &id); position++) {
        int16_t damage = (int16_t)cursor_u16(cursor);
        Character *character = addressed_character(cursor, game, id, position);
        if (character != NULL) {
            character->has_damage_record = true;
            character->damage = damage;
        }
    }
}

static void parse_tile_names(Cursor *cursor, Game *game)
{
    for (uint16_t id = 0; cursor_next_id(cursor, &id);) {
        RawText name = cursor_name(cursor, game->dialect == DIALECT_DTA ? 24 : 16);
        put(cursor, game->tile_names, id, &name, sizeof name);
    }
}

static void parse_genders(Cursor *cursor, Game *game)
{
    game->genders = cursor_bytes(cursor, cursor_left(cursor));
}

static void report_stray_frames(const Game *game, Problems *problems)
{
    for (int id = 0; id < (int)game->characters->len; id++) {
        const Character *character = table_at(game->characters, id);
        for (size_t i = 0; character != NULL && i < CHARACTER_FRAMES; i++) {
            uint16_t tile = character->frames[i];
            if (tile != NO_ID && tile >= game->tile_count && character_uses_frame(character, i)) {
                problems_add(problems, "CHAR", character->offset,
                             "character %d: tile id %u is out of range (there are %zu tiles); "
                             "such frames are left out",
                             id, tile, game->tile_count);
                break;
            }
        }
    }
}

typedef struct {
    const char *tag;
    void (*parse)(Cursor *cursor, Game *game);
} CatalogSection;

static void parse_catalog_section(Cursor *cursor, Game *game, const void *section)
{
    ((const CatalogSection *)section)->parse(cursor, game);
}

void catalog_read(Game *game, Problems *problems)
{
    /* A section comes after the one that it adds to. */
    static const CatalogSection SECTIONS[] = {
        {"SNDS", parse_sounds},     {"PUZ2", parse_puzzles}, {"PNAM", parse_puzzle_names},
        {"CHAR", parse_characters}, {"CHWP", parse_weapons}, {"CAUX", parse_damage},
        {"TNAM", parse_tile_names}, {"TGEN", parse_genders},
    };
    locate_startup(game, problems);
    locate_tiles(game, problems);
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
        section_parse(game, SECTIONS[i].tag, true, parse_catalog_section, &SECTIONS[i], problems);
    report_stray_frames(game, problems);
}
