/* The files of data/: arrays in id order, with null where an id is unused. */
#ifndef RENDER_GAME_DATA_H
#define RENDER_GAME_DATA_H

#include "formats/adventure/reader.h"

bool game_data_write_tiles(GString *out, Reader *reader);
bool game_data_write_puzzles(GString *out, Reader *reader);
bool game_data_write_characters(GString *out, Reader *reader);
bool game_data_write_sounds(GString *out, Reader *reader);

#endif
