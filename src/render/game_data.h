/* The files of data/: arrays in id order, with null where an id is unused. */
#ifndef RENDER_GAME_DATA_H
#define RENDER_GAME_DATA_H

#include "formats/adventure/game.h"

bool game_data_write_tiles(GString *out, const Game *game, RetroarcError *error);
bool game_data_write_puzzles(GString *out, const Game *game, RetroarcError *error);
bool game_data_write_characters(GString *out, const Game *game, RetroarcError *error);
bool game_data_write_sounds(GString *out, const Game *game, RetroarcError *error);

#endif
