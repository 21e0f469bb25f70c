#include "formats/adventure/records.h"

#include "base/bounds.h"
#include "formats/adventure/scanner.h"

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
        size_t wrong = tag_distance((const char *)cursor->bytes + cursor->position, tag);
        if (wrong == 1)
            cursor_note_flaw(cursor, "a block's tag is damaged");
        else if (wrong > 1)
            cursor_fail(cursor, "a block does not start with its tag");
    }
    cursor_take(cursor, 8);
}

bool cursor_next_id(Cursor *cursor, uint16_t *id)
{
    *id = cursor_u16(cursor);
    return cursor->fault == NULL && *id != NO_ID;
}

const Entry *section_find(const Game *game, const char *tag)
{
    for (size_t i = 0; i < game->sections->len; i++)
        if (strcmp(entries_at(game->sections, i)->name, tag) == 0)
            return entries_at(game->sections, i);
    return NULL;
}

bool section_parse(Game *game, const char *tag, bool keep, SectionParser *parse,
                   const void *context, Problems *problems)
{
    const Entry *section = section_find(game, tag);
    if (section == NULL)
        return false;
    if (section->span.size > LIMIT_PARSED_SECTION_BYTES) {
        problems_add(problems, tag, section->span.offset,
                     "the section is past the limit of %d bytes", LIMIT_PARSED_SECTION_BYTES);
        return false;
    }
    RetroarcError error;
    g_autoptr(Blob) body = source_load(game->source, section->span, &error);
    if (body == NULL) {
        problems_add(problems, tag, section->span.offset, "%s", error.message);
        return false;
    }
    if (keep)
        g_ptr_array_add(game->bodies, blob_ref(body));

    Cursor cursor = cursor_over(body->bytes, body->size, section->span.offset);
    parse(&cursor, game, context);
    if (cursor_left(&cursor) > 0)
        cursor_fail(&cursor, "there is data after the last record");
    if (cursor.flaw != NULL)
        problems_add(problems, tag, cursor.flaw_offset, "%s", cursor.flaw);
    if (cursor.fault != NULL)
        problems_add(entry_problems(section, problems), tag, cursor_offset(&cursor),
                     "%s; %zu bytes are left unread", cursor.fault, cursor_left(&cursor));
    return cursor.fault == NULL;
}
