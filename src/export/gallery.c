#include "export/gallery.h"

#include "export/json.h"

#define DATA_MARK "@GALLERY_DATA@"

/* The Makefile turns the page into a list of bytes. */
static const unsigned char PAGE[] = {
#include "gallery.html.inc"
    0};

static json_t *item_json(void *items, size_t index)
{
    const GalleryItem *item = &g_array_index((const GArray *)items, GalleryItem, index);
    if (item->role != GALLERY_PICTURE)
        return json_pack("{s:s+}", item->role == GALLERY_SOUND ? "sound" : "archive", item->folder,
                         item->name);
    const Picture *picture = item->picture;
    Caption caption = {0};
    if (picture->painter->caption != NULL)
        caption = picture->painter->caption(picture);
    g_autofree char *title = caption.title;
    /* clang-format off */
    return json_pack("{s:s+, s:i, s:i, s:s*, s:s*}",
                     "picture", item->folder, item->name,
                     "w", (int)picture->width, "h", (int)picture->height,
                     "kind", caption.kind, "title", title);
    /* clang-format on */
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

bool gallery_write(GString *out, const char *title, const GArray *items, RetroarcError *error)
{
    g_autoptr(GString) data = g_string_new(NULL);
    JsonList list = {"items", items->len, item_json, .context = (void *)items};
    if (!json_write_object(data, json_pack("{s:s}", "title", title), &list, 1, error))
        return false;
    const char *page = (const char *)PAGE;
    const char *mark = strstr(page, DATA_MARK);
    g_string_append_len(out, page, mark - page);
    append_inert(out, data->str);
    g_string_append(out, mark + strlen(DATA_MARK));
    return true;
}
