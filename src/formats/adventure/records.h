/* The small shapes that every section is made of, and the way a section is parsed. */
#ifndef FORMATS_ADVENTURE_RECORDS_H
#define FORMATS_ADVENTURE_RECORDS_H

#include "base/cursor.h"
#include "formats/adventure/game.h"

/* Empty after a fault. */
RawText cursor_bytes(Cursor *cursor, size_t size);

/* A u16 length and that many bytes. */
RawText cursor_string(Cursor *cursor);

/* A fixed-width name, cut at its first NUL. */
RawText cursor_name(Cursor *cursor, size_t width);

/* A tag and its size. Editors leave these sizes stale and the game ignores them, as we do. */
void cursor_block(Cursor *cursor, const char *tag);

/* Steps through an id list; false at its end or at a fault. */
bool cursor_next_id(Cursor *cursor, uint16_t *id);

/* The first section with this tag, or NULL. */
const Entry *section_find(const Game *game, const char *tag);

typedef void SectionParser(Cursor *cursor, Game *game, const void *context);

/*
 * Runs `parse` over a section's body and reports its fault or any bytes that it leaves. With `keep`
 * the body lives as long as the game, for RawText to point into. True if the body was all parsed.
 */
bool section_parse(Game *game, const char *tag, bool keep, SectionParser *parse,
                   const void *context, Problems *problems);

#endif
