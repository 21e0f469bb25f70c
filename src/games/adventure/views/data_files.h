/* The files of data/: arrays in id order, with null where an id is unused. */
#ifndef GAMES_ADVENTURE_VIEWS_DATA_FILES_H
#define GAMES_ADVENTURE_VIEWS_DATA_FILES_H

#include "games/adventure/model/reader.h"

bool game_data_write_tiles(GString *out, Reader *reader);
bool game_data_write_puzzles(GString *out, Reader *reader);
bool game_data_write_characters(GString *out, Reader *reader);
bool game_data_write_sounds(GString *out, Reader *reader);

#endif
