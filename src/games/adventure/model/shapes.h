/* How each section that is a list is laid out. */
#ifndef GAMES_ADVENTURE_MODEL_SHAPES_H
#define GAMES_ADVENTURE_MODEL_SHAPES_H

#include "games/adventure/model/table.h"

/* A table comes after the one that it adds to. The last element has no `skip`. */
extern const TableShape TABLE_SHAPES[];

#endif
