#include "formats/gallery/gallery.h"

#include "formats/json.h"

#include <inttypes.h>

/* Stands in the page for its style, its data and its script, in that order. */
#define GAP "@@"

/* Each ends with a 0, to serve as a text. */
static const unsigned char PAGE[] = {
#embed "formats/gallery/page.html" suffix(, )
    0};
static const unsigned char STYLE[] = {
#embed "formats/gallery/style.css" suffix(, )
    0};
static const unsigned char LIBRARY[] = {
#embed "formats/gallery/parts.js" suffix(, )
#embed "formats/gallery/viewer.js" suffix(, )
#embed "formats/gallery/saving.js" suffix(, )
#embed "formats/gallery/catalog.js" suffix(, )
#embed "formats/gallery/files.js" suffix(, )
#embed "formats/gallery/shelf.js" suffix(, )
#embed "formats/gallery/search.js" suffix(, )
#embed "formats/gallery/pages.js" suffix(, )
#embed "formats/gallery/keys.js" suffix(, )
    0};
static const unsigned char MAIN[] = {
#embed "formats/gallery/main.js" suffix(, )
    0};

/* The manifest has them all. */
enum { MOST_PROBLEMS_SHOWN = 200 };

static json_t *messages(const Problems *problems, bool notes)
{
    json_t *list = json_array();
    for (size_t i = 0; i < problems->len && json_array_size(list) < MOST_PROBLEMS_SHOWN; i++) {
        const Problem *problem = problems_at(problems, i);
        if ((problem->kind == RETROARC_NOTE) != notes)
            continue;
        json_append(&list, problem->kind == RETROARC_DAMAGE
                               ? json_sprintf("%s at offset %" PRIu64 ": %s", problem->entry,
                                              problem->offset, problem->message)
                               : json_string(problem->message));
    }
    return list;
}

/* Inside a script element, only '<' can end the data. */
static void append_inert(GString *out, const char *json)
{
    for (const char *bracket; (bracket = strchr(json, '<')) != nullptr; json = bracket + 1) {
        g_string_append_len(out, json, bracket - json);
        g_string_append(out, "\\u003c");
    }
    g_string_append(out, json);
}

/* Returns the rest of the page. */
static const char *append_up_to_gap(GString *out, const char *page)
{
    const char *gap = strstr(page, GAP);
    g_string_append_len(out, page, gap - page);
    return gap + strlen(GAP);
}

bool gallery_write(GString *out, const Gallery *gallery, RetroarcError *error)
{
    g_autoptr(GString) data = g_string_new("{");
    json_object_set_new(gallery->about, "problems", messages(gallery->problems, false));
    json_object_set_new(gallery->about, "notes", messages(gallery->problems, true));
    if (!json_write_members(data, gallery->about, error))
        return false;
    g_string_append_printf(data, ",\n\"files\": %s}", gallery->files);

    const char *page = append_up_to_gap(out, (const char *)PAGE);
    page = append_up_to_gap(g_string_append(out, (const char *)STYLE), page);
    append_inert(out, data->str);
    page = append_up_to_gap(out, page);
    g_string_append(out, (const char *)LIBRARY);
    g_string_append(out, gallery->script != nullptr ? gallery->script : "");
    g_string_append(g_string_append(out, (const char *)MAIN), page);
    return true;
}
