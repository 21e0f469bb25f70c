/* The small shapes that every section is made of. */
#ifndef GAMES_ADVENTURE_MODEL_RECORDS_H
#define GAMES_ADVENTURE_MODEL_RECORDS_H

#include "base/cursor.h"

/* Ends an id list, and stands for "none" wherever an id is expected. */
enum { NO_ID = 0xFFFF };

/* Text as it is in the file; game_text decodes it. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint64_t offset; /* in the file */
} RawText;

/* Empty after a problem. */
RawText cursor_bytes(Cursor *cursor, size_t size);

/* A u16 length and that many bytes. */
RawText cursor_string(Cursor *cursor);

/* A fixed-width name, cut at its first NUL. */
RawText cursor_name(Cursor *cursor, size_t width);

/* A tag and its size. Editors leave these sizes stale and the game ignores them, as we do. */
void cursor_block(Cursor *cursor, const char *tag);

/* Steps through an id list; false at its end or at a problem. */
bool cursor_next_id(Cursor *cursor, uint16_t *id);

#endif
