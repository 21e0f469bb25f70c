#include "formats/json.h"

#include "base/text.h"

static int append_chunk(const char *chunk, size_t size, void *out)
{
    g_string_append_len(out, chunk, (gssize)size);
    return 0;
}

/* Jansson's builders pass a failure up as nullptr, so this one check covers them all. */
static bool write_value(GString *out, json_t *value, size_t flags, RetroarcError *error)
{
    int status = json_dump_callback(value, append_chunk, out, flags | JSON_ENCODE_ANY);
    json_decref(value);
    return status == 0 || FAIL(error, ENOMEM, "not enough memory to write JSON");
}

bool json_write_value(GString *out, json_t *value, RetroarcError *error)
{
    return write_value(out, value, 0, error);
}

bool json_write_string(GString *out, const char *text, RetroarcError *error)
{
    return json_write_value(out, json_string(text), error);
}

bool json_write_members(GString *out, json_t *object, RetroarcError *error)
{
    return write_value(out, object, JSON_EMBED, error);
}

void json_write_template(GString *out, const char *template, const int *numbers)
{
    for (const char *mark; (mark = strchr(template, '#')) != nullptr; template = mark + 1) {
        g_string_append_len(out, template, mark - template);
        text_append_number(out, *numbers++);
    }
    g_string_append(out, template);
}

void json_write_numbers(GString *out, const int *numbers, size_t count, size_t columns)
{
    g_string_append_c(out, '[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(out, ',');
        if (columns > 0 && i % columns == 0)
            g_string_append(out, "\n    ");
        text_append_number(out, numbers[i]);
    }
    g_string_append_c(out, ']');
}

static json_t *array_record(void *array, size_t index)
{
    return json_incref(json_array_get(array, index));
}

JsonList json_list_of(const char *key, json_t *array)
{
    return (JsonList){key, json_array_size(array), array_record, .context = array};
}

bool json_write_records(GString *out, JsonList list, RetroarcError *error)
{
    g_string_append_c(out, list.is_object ? '{' : '[');
    for (size_t i = 0; i < list.count; i++) {
        g_string_append(out, i > 0 ? ",\n  " : "\n  ");
        if (list.write != nullptr ? !list.write(out, list.context, i, error)
                                  : !json_write_value(out, list.record(list.context, i), error))
            return false;
    }
    g_string_append(out, list.count > 0 ? "\n" : "");
    g_string_append_c(out, list.is_object ? '}' : ']');
    return true;
}

bool json_write_list(GString *out, JsonList list, RetroarcError *error)
{
    if (!json_write_records(out, list, error))
        return false;
    g_string_append_c(out, '\n');
    return true;
}

bool json_write_object(GString *out, json_t *head, const JsonList *lists, size_t list_count,
                       RetroarcError *error)
{
    g_string_append_c(out, '{');
    const size_t start = out->len;
    if (!json_write_members(out, head, error))
        return false;
    for (size_t i = 0; i < list_count; i++) {
        g_string_append_printf(out, "%s\n\"%s\": ", out->len > start ? "," : "", lists[i].key);
        if (!json_write_records(out, lists[i], error))
            return false;
    }
    g_string_append(out, "}\n");
    return true;
}

json_t *json_take_string(char *text)
{
    json_t *value = text != nullptr ? json_string(text) : json_null();
    g_free(text);
    return value;
}

void json_append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = nullptr;
    }
}

json_t *json_from_file(const Blob *file, RetroarcError *error)
{
    const size_t mark = text_utf8_mark_size(file->bytes, file->size);
    json_error_t cause;
    json_t *value = json_loadb((const char *)file->bytes + mark, file->size - mark, 0, &cause);
    if (value == nullptr)
        error_format(error, EINVAL, "line %d: it is not JSON: %s", cause.line, cause.text);
    return value;
}

const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != nullptr ? text : "";
}

json_int_t json_integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}
