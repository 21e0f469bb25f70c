/* Reads the members of a JSON record that differ from those that the tree shows. */
#ifndef GAMES_ADVENTURE_EDIT_FIELDS_H
#define GAMES_ADVENTURE_EDIT_FIELDS_H

#include "games/adventure/edit/edit.h"

typedef struct {
    Reader *reader; /* its error gets the cause of a refusal */
    const Editor *editor;
    const json_t *now;
    const json_t *before; /* nullptr for a new record */
} Fields;

typedef struct {
    json_int_t least;
    json_int_t most;
} Range;

constexpr Range RANGE_S16 = {INT16_MIN, INT16_MAX};
constexpr Range RANGE_U16 = {0, UINT16_MAX};
constexpr Range RANGE_U32 = {0, UINT32_MAX};
constexpr Range RANGE_S32 = {INT32_MIN, INT32_MAX};

/* nullptr if it is left out, or is as it was. */
const json_t *fields_changed(Fields fields, const char *key);
/* The same record's part `now`, compared with `before`. */
Fields fields_within(Fields fields, const json_t *now, const json_t *before);

/* Fails for any other key. `known` ends with nullptr. */
bool fields_check_keys(Fields fields, const char *const *known);

/* These leave the value as it is unless it has been changed. */
bool fields_number(Fields fields, const char *key, Range range, json_int_t *value);
/* A number under `key` with "_id", and its name under `key`. */
bool fields_named(Fields fields, const char *key, const char *(*name_of)(uint32_t), Range range,
                  json_int_t *value);
/* The id of a record under `key`, and that record's name under "name". */
bool fields_reference(Fields fields, const char *key, Family family, json_int_t *value);
/* In the game's code page; null stands for an empty text. */
bool fields_text(Fields fields, const char *key, size_t most, RawText *value);
bool fields_name(Fields fields, size_t field_size, Name *name);

/* Each takes one record of a table. */
bool fields_read_tile(Fields fields, void *record);
bool fields_read_sound(Fields fields, void *record);
bool fields_read_character(Fields fields, void *record);
bool fields_read_puzzle(Fields fields, void *record);

#endif
