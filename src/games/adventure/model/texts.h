/* Every text that a player reads, each with a name for its place. */
#ifndef GAMES_ADVENTURE_MODEL_TEXTS_H
#define GAMES_ADVENTURE_MODEL_TEXTS_H

#include "games/adventure/model/reader.h"

typedef enum { TEXT_DIALOGUE, TEXT_PUZZLE, TEXT_TILE_NAME } TextKind;

typedef struct {
    TextKind kind;
    int id;              /* of the zone, puzzle or tile */
    int action;          /* for dialogue */
    size_t place;        /* among the action's instructions, or the puzzle's texts */
    const char *context; /* such as "zone 93 action 12 step 3" */
    const char *role;    /* who says it, or what it is for */
    RawText raw;
    const char *text; /* with placeholders spelled out, and "\n" between lines */
} GameText;

typedef void TextVisitor(const GameText *text, void *context);

/* In file order. Empty texts are left out. */
void texts_visit(Reader *reader, TextVisitor *visit, void *context);

/* The most bytes that the game has room for. */
size_t text_room(Dialect dialect, TextKind kind);
/* The placeholder that is in the text more than once, or nullptr. */
const char *text_repeated_placeholder(const char *text);
/* A TextSampler. */
void texts_sample(const void *game, GString *out);
/* A gettext template of them all. */
bool texts_write_template(GString *out, Reader *reader);

#endif
