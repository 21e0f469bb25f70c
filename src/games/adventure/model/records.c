#include "games/adventure/model/records.h"

#include "games/adventure/model/tags.h"

#include <string.h>

RawText cursor_bytes(Cursor *cursor, size_t size)
{
    const uint64_t offset = cursor_offset(cursor);
    const uint8_t *bytes = cursor_take(cursor, size);
    return bytes != NULL ? (RawText){bytes, size, offset}
                         : (RawText){(const uint8_t *)"", 0, offset};
}

RawText cursor_string(Cursor *cursor)
{
    return cursor_bytes(cursor, cursor_u16(cursor));
}

RawText cursor_name(Cursor *cursor, size_t width)
{
    RawText name = cursor_bytes(cursor, width);
    name.size = strnlen((const char *)name.bytes, name.size);
    return name;
}

void cursor_block(Cursor *cursor, const char *tag)
{
    if (cursor_left(cursor) >= TAG_SIZE) {
        size_t wrong = tag_distance(cursor->bytes + cursor->position, tag);
        if (wrong == 1)
            cursor_note_problem(cursor, "a block's tag is damaged");
        else if (wrong > 1)
            cursor_fail(cursor, "a block does not start with its tag");
    }
    cursor_take(cursor, 8);
}

bool cursor_next_id(Cursor *cursor, uint16_t *id)
{
    *id = cursor_u16(cursor);
    return cursor->problem == NULL && *id != NO_ID;
}
