/* What a script's conditions and instructions are called, and which arguments mean something. */
#ifndef GAMES_ADVENTURE_MODEL_OPCODES_H
#define GAMES_ADVENTURE_MODEL_OPCODES_H

#include "games/adventure/model/tags.h"

enum { STEP_ARGUMENTS = 5 };

typedef enum {
    ARGUMENT_NUMBER,
    ARGUMENT_VARIABLE, /* a number that a script keeps in a cell of the zone, in place of a tile */
    ARGUMENT_TILE,
    ARGUMENT_SOUND,
    ARGUMENT_ZONE,
    ARGUMENT_HOTSPOT,
    ARGUMENT_MONSTER,
} ArgumentKind;

typedef struct {
    const char *label;
    ArgumentKind kind;
    const char *minus_one; /* what -1 stands for, if anything */
} Argument;

typedef struct {
    int codes[2]; /* by Dialect; -1 where a game lacks it */
    const char *name;
    const Argument *arguments[STEP_ARGUMENTS]; /* nullptr after the last; the rest is garbage */
} Opcode;

static inline size_t opcode_argument_count(const Opcode *opcode)
{
    size_t count = 0;
    while (opcode != nullptr && count < STEP_ARGUMENTS && opcode->arguments[count] != nullptr)
        count++;
    return count;
}

static inline bool opcode_takes_id(const Opcode *opcode, size_t place)
{
    const Argument *argument = opcode != nullptr ? opcode->arguments[place] : nullptr;
    return argument != nullptr && argument->kind != ARGUMENT_NUMBER &&
           argument->kind != ARGUMENT_VARIABLE;
}

bool opcode_speaks(const Opcode *opcode);

/* nullptr if unknown. */
const Opcode *opcode_by_name(Dialect dialect, bool is_condition, const char *name);
const Opcode *opcode_condition(Dialect dialect, uint16_t code);
const Opcode *opcode_instruction(Dialect dialect, uint16_t code);

#endif
