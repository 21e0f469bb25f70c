/* The tables of data/, which are arrays in id order with null for an unused id, and the scripts. */
#ifndef GAMES_ADVENTURE_VIEWS_TEXT_FILES_H
#define GAMES_ADVENTURE_VIEWS_TEXT_FILES_H

#include "formats/json.h"
#include "games/adventure/model/reader.h"

/* Of any family but the zones. */
size_t game_data_count(Reader *reader, Family family);
json_t *game_data_record(Reader *reader, Family family, size_t id);

bool game_data_write_tiles(GString *out, Reader *reader);
bool game_data_write_puzzles(GString *out, Reader *reader);
bool game_data_write_characters(GString *out, Reader *reader);
bool game_data_write_sounds(GString *out, Reader *reader);

bool usage_write_zones(GString *out, Reader *reader);
bool usage_write_uses(GString *out, Reader *reader);

/* A zone's actions as text to read and to search. */
bool script_write(GString *out, const Game *game, const ZoneRecord *record, RetroarcError *error);

/* A step's words as a script shows them, with "\n" between lines. Free it. */
char *script_dialogue(Reader *reader, RawText text);

/* A zone's actions for programs: the same steps as script_write gives, one action to a line. */
bool script_json_write(GString *out, const Game *game, const ZoneRecord *record,
                       RetroarcError *error);

#endif
