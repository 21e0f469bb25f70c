#include "games/adventure/records.h"

#include "games/adventure/tags.h"

#include <string.h>

RawText cursor_bytes(Cursor *cursor, size_t size)
{
    const uint8_t *bytes = cursor_take(cursor, size);
    return (RawText){bytes, bytes != NULL ? size : 0};
}

RawText cursor_string(Cursor *cursor)
{
    return cursor_bytes(cursor, cursor_u16(cursor));
}

RawText cursor_name(Cursor *cursor, size_t width)
{
    const uint8_t *bytes = cursor_take(cursor, width);
    return (RawText){bytes, bytes != NULL ? strnlen((const char *)bytes, width) : 0};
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
