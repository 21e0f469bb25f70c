/*
 * Long JSON lists, one record to a line. Jansson writes each record; holding a whole list as a tree
 * would cost many times the memory, and a line per record suits grep and diff.
 */
#ifndef EXPORT_JSON_H
#define EXPORT_JSON_H

#include "base/error.h"

#include <jansson.h>

typedef struct {
    const char *key; /* in json_write_object */
    size_t count;
    json_t *(*record)(void *context, size_t index);
    void *context;
    /* In place of `record`, for a record that has a grid of its own to write. */
    bool (*write)(GString *out, void *context, size_t index, RetroarcError *error);
} JsonList;

bool json_write_list(GString *out, JsonList list, RetroarcError *error);

/* The members of `head`, which is consumed and not empty, then each list under its key. */
bool json_write_object(GString *out, json_t *head, const JsonList *lists, size_t list_count,
                       RetroarcError *error);

/* Consumes `value`. */
bool json_write_value(GString *out, json_t *value, RetroarcError *error);

/* The members of `head`, as above, then whole numbers under `key`, `columns` to a line. */
bool json_write_grid(GString *out, json_t *head, const char *key, const int *numbers, size_t count,
                     size_t columns, RetroarcError *error);

/* Consumes `value`. On failure *array becomes NULL, which Jansson's builders pass up. */
void json_append(json_t **array, json_t *value);

/* Consumes `text`; NULL gives JSON's null. */
json_t *json_take_string(char *text);

#endif
