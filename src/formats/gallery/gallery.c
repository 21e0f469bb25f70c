#include "formats/gallery/gallery.h"

#include "formats/json.h"

#include <inttypes.h>

/* Stands in the page for its style, its data and its script, in that order. */
#define GAP "@@"

/* The Makefile turns each file into a list of bytes. */
static const unsigned char PAGE[] = {
#include "formats/gallery/page.html.inc"
    0};
static const unsigned char STYLE[] = {
#include "formats/gallery/style.css.inc"
    0};
/* clang-format off */
static const unsigned char LIBRARY[] = {
#include "formats/gallery/parts.js.inc"
#include "formats/gallery/viewer.js.inc"
#include "formats/gallery/saving.js.inc"
#include "formats/gallery/catalog.js.inc"
#include "formats/gallery/files.js.inc"
#include "formats/gallery/shelf.js.inc"
#include "formats/gallery/search.js.inc"
#include "formats/gallery/pages.js.inc"
#include "formats/gallery/keys.js.inc"
    0};
/* clang-format on */
static const unsigned char MAIN[] = {
#include "formats/gallery/main.js.inc"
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
    for (const char *bracket; (bracket = strchr(json, '<')) != NULL; json = bracket + 1) {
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
    g_string_append(out, gallery->script != NULL ? gallery->script : "");
    g_string_append(g_string_append(out, (const char *)MAIN), page);
    return true;
}
