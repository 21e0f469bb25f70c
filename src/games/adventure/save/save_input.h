/* The reading of one saved game, which save_reader.c and rooms.c share. */
#ifndef GAMES_ADVENTURE_SAVE_SAVE_INPUT_H
#define GAMES_ADVENTURE_SAVE_SAVE_INPUT_H

#include "games/adventure/save/save.h"

typedef struct {
    Save *save;
    const Game *data;
    Cursor cursor;
    bool is_yoda;
    Reader reader; /* of `data` */
} SaveInput;

static inline int input_s16(SaveInput *input)
{
    return (int16_t)cursor_u16(&input->cursor);
}

/* What the format calls an int: its size depends on the game. */
static inline int input_int(SaveInput *input)
{
    return input->is_yoda ? (int32_t)cursor_u32(&input->cursor) : input_s16(input);
}

/* An int that counts records. It is 0 after a problem. */
size_t input_count(SaveInput *input);

/* Makes the data file's zone one of the save's. */
void save_add_zone(SaveInput *input, int zone, const Zone *saved);

/* Reads the state of a world's zones, up to a problem. Only those that are sure are kept. */
void rooms_read(SaveInput *input, World *world);

#endif
