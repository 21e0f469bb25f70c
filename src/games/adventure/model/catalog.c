#include "games/adventure/model/catalog.h"

#include "base/limits.h"

enum { PUZZLE_MISSION = 3 };

RawText parse_sound(Cursor *cursor)
{
    const size_t size = cursor_u16(cursor);
    const RawText name = cursor_name(cursor, size);
    cursor_expect(cursor, name.size + 1 == size);
    if (name.size > LIMIT_SOUND_NAME_BYTES)
        cursor_fail(cursor, "its name is past the limit on length");
    return name;
}

Puzzle parse_puzzle(Cursor *cursor, Dialect dialect)
{
    const bool has_second_item = dialect == DIALECT_DTA;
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
    return puzzle;
}

Character parse_character(Cursor *cursor, Dialect dialect)
{
    Character character;
    cursor_block(cursor, "ICHA");
    character.name = cursor_name(cursor, SHORT_NAME_SIZE);
    character.kind = cursor_u16(cursor);
    character.movement = cursor_u16(cursor);
    if (dialect == DIALECT_DTA)
        cursor_take(cursor, 6); /* of unknown purpose */
    for (size_t i = 0; i < CHARACTER_FRAMES; i++)
        character.frames[i] = cursor_u16(cursor);
    return character;
}
