#include "games/adventure/edit/fields.h"

#include "base/text.h"

#define REFUSE_FIELD(fields, ...) REFUSE(&(fields), __VA_ARGS__)

bool text_is_unedited(const Game *game, const char *text, const char *original)
{
    if (strcmp(text, original) == 0 || !text_same_but_for_code_page(text, original))
        return strcmp(text, original) == 0;
    RetroarcError ignored; /* it is then an edit, which meets that again */
    const Encoding *encoding = code_page_encoding(game->code_page, &ignored);
    g_autoptr(GString) bytes = g_string_new(nullptr);
    g_autoptr(Charset) usual = charset_open("CP1252", &ignored);
    if (encoding == nullptr || usual == nullptr ||
        !charset_encode(encoding->charset, original, bytes, &ignored))
        return false;
    g_autofree char *western = charset_decode(usual, (const uint8_t *)bytes->str, bytes->len);
    return strcmp(text, western) == 0;
}

const json_t *fields_changed(Fields fields, const char *key)
{
    const json_t *now = json_object_get(fields.now, key);
    const json_t *before = json_object_get(fields.before, key);
    if (json_is_string(now) && json_is_string(before))
        return text_is_unedited(fields.reader->game, json_string_value(now),
                                json_string_value(before))
                   ? nullptr
                   : now;
    return json_equal(now, before) ? nullptr : now;
}

Fields fields_within(Fields fields, const json_t *now, const json_t *before)
{
    return (Fields){fields.reader, fields.editor, now, before};
}

bool fields_check_keys(Fields fields, const char *const *known)
{
    if (!json_is_object(fields.now))
        return REFUSE_FIELD(fields, "what should have '%s' is not an object in braces", known[0]);
    for (void *each = json_object_iter((json_t *)fields.now); each != nullptr;
         each = json_object_iter_next((json_t *)fields.now, each))
        if (!g_strv_contains(known, json_object_iter_key(each)))
            return REFUSE_FIELD(fields, "the game has no place for its '%s'",
                                json_object_iter_key(each));
    return true;
}

bool fields_number(Fields fields, const char *key, Range range, json_int_t *value)
{
    const json_t *changed = fields_changed(fields, key);
    const double number = json_number_value(changed);
    if (changed == nullptr)
        return true;
    if (!json_is_number(changed) || number < (double)range.least || number > (double)range.most ||
        number != (double)(json_int_t)number)
        return REFUSE_FIELD(fields,
                            "its '%s' must be a whole number from %" JSON_INTEGER_FORMAT
                            " to %" JSON_INTEGER_FORMAT,
                            key, range.least, range.most);
    *value = (json_int_t)number;
    return true;
}

bool fields_named(Fields fields, const char *key, const char *(*name_of)(uint32_t), Range range,
                  json_int_t *value)
{
    enum { LAST_NAMED = 31 };
    g_autofree char *number_key = g_strconcat(key, "_id", nullptr);
    const char *name = json_text_at(fields.now, key);
    if (!fields_number(fields, number_key, range, value))
        return false;
    if (fields_changed(fields, key) == nullptr || strcmp(name, name_of((uint32_t)*value)) == 0)
        return true;
    if (fields_changed(fields, number_key) != nullptr)
        return REFUSE_FIELD(
            fields, "its '%s' is '%s', but its '%s' means '%s'; change both, or leave one out", key,
            name, number_key, name_of((uint32_t)*value));
    g_autoptr(GString) choices = g_string_new(nullptr);
    for (uint32_t number = 0; number <= LAST_NAMED; number++) {
        if (strcmp(name_of(number), "unknown") == 0 ||
            strstr(choices->str, name_of(number)) != nullptr)
            continue;
        *value = number;
        if (strcmp(name_of(number), name) == 0)
            return true;
        g_string_append_printf(choices, "%s%s", choices->len > 0 ? ", " : "", name_of(number));
    }
    return REFUSE_FIELD(fields, "its '%s' must be one of: %s", key, choices->str);
}

static bool is_called(Fields fields, const Model *model, Family family, size_t id, const char *name)
{
    g_autofree char *own =
        id < model_count(model, family) ? model_name(fields.reader, model, family, id) : nullptr;
    return own != nullptr && text_is_unedited(model->game, name, own);
}

bool fields_reference(Fields fields, const char *key, Family family, json_int_t *value)
{
    const Model *model = fields.editor->model;
    const char *name = json_string_value(fields_changed(fields, "name"));
    if (!fields_number(fields, key, RANGE_U16, value))
        return false;
    if (name == nullptr || is_called(fields, model, family, (size_t)*value, name) ||
        is_called(fields, fields.editor->base, family, (size_t)*value, name))
        return true;
    if (fields_changed(fields, key) != nullptr)
        return REFUSE_FIELD(
            fields, "%s %" JSON_INTEGER_FORMAT " is not called '%s'; change both, or leave one out",
            family_noun(family), *value, name);
    size_t count = 0;
    for (size_t id = 0; id < model_count(model, family); id++) {
        if (is_called(fields, model, family, id, name)) {
            *value = (json_int_t)id;
            count++;
        }
    }
    return count == 1 || REFUSE_FIELD(fields, "%zu %ss are called '%s'; give the number as '%s'",
                                      count, family_noun(family), name, key);
}

bool fields_text(Fields fields, const char *key, size_t most, RawText *value)
{
    const json_t *changed = fields_changed(fields, key);
    g_autoptr(GString) bytes = g_string_new(nullptr);
    RetroarcError cause;
    if (changed == nullptr)
        return true;
    if (!json_is_string(changed) && !json_is_null(changed))
        return REFUSE_FIELD(fields, "its '%s' must be a text in quotes", key);
    if (!game_encode(fields.reader->game, json_text_at(fields.now, key), false, bytes, &cause))
        return REFUSE_FIELD(fields, "its '%s': %s", key, cause.message);
    *value = model_keep(fields.editor->model, bytes->str, bytes->len);
    return bytes->len <= most ||
           REFUSE_FIELD(fields, "its '%s' takes %zu bytes, but at most %zu fit", key, bytes->len,
                        most);
}

bool fields_name(Fields fields, size_t field_size, Name *name)
{
    RawText text = {};
    if (!fields_text(fields, "name", field_size - 1, &text))
        return false;
    if (text.bytes != nullptr)
        name_set(name, text);
    return true;
}
