/*
 * Long JSON lists, one record to a line. Jansson writes each record; holding a whole list as a tree
 * would cost many times the memory, and a line per record suits grep and diff.
 */
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include "base/blob.h"

#include <jansson.h>

typedef struct {
    const char *key; /* in json_write_object */
    size_t count;
    json_t *(*record)(void *context, size_t index);
    void *context;
    /* In place of `record`, for a record that writes itself. */
    bool (*write)(GString *out, void *context, size_t index, RetroarcError *error);
    bool is_object; /* rather than an array; each record then writes its key too */
} JsonList;

/* For an array that is short enough to be held whole. It must outlive the list. */
JsonList json_list_of(const char *key, json_t *array);

/* The brackets and the records, without the key. */
bool json_write_records(GString *out, JsonList list, RetroarcError *error);

bool json_write_list(GString *out, JsonList list, RetroarcError *error);

/* The members of `head`, which is consumed and may be empty, then each list under its key. */
bool json_write_object(GString *out, json_t *head, const JsonList *lists, size_t list_count,
                       RetroarcError *error);

/* Consumes `value`. */
bool json_write_value(GString *out, json_t *value, RetroarcError *error);

bool json_write_string(GString *out, const char *text, RetroarcError *error);

/* The same as json_write_value for an object, without its braces. */
bool json_write_members(GString *out, json_t *object, RetroarcError *error);

/*
 * Copies `template`, with the next of `numbers` for each '#'. It is for records that are all
 * numbers and come in their thousands, which Jansson would take ten times as long over.
 */
void json_write_template(GString *out, const char *template, const int *numbers);

/* An array. With `columns` not 0, that many numbers go on each line. */
void json_write_numbers(GString *out, const int *numbers, size_t count, size_t columns);

/* Consumes `value`. On failure *array becomes nullptr, which Jansson's builders pass up. */
void json_append(json_t **array, json_t *value);

/* Consumes `text`; nullptr gives JSON's null. */
json_t *json_take_string(char *text);

/* An error gives only the cause. */
json_t *json_from_file(const Blob *file, RetroarcError *error);

/* A member of an object; "" or 0 if there is none of that type. */
const char *json_text_at(const json_t *object, const char *key);
json_int_t json_integer_at(const json_t *object, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

#endif
