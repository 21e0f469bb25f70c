/* The list of files that a gallery shows. It comes from the tree, so it suits any format. */
#include "vfs/files.h"

#include "formats/json.h"

typedef struct {
    GString *out;
    size_t start;
    GString *path;
    ListingDepth depth;
    Access audience; /* of the page */
    RetroarcError *error;
} Listing;

static bool write_source(const Listing *listing, const RetroarcNode *node)
{
    const Picture *picture = file_picture(node);
    const Colors *colors = picture != nullptr ? picture_borrowed_colors(picture) : nullptr;
    json_write_template(listing->out, ",#", (const int[]){(int)node->meaning.id});
    return colors == nullptr ||
           json_write_value(g_string_append_c(listing->out, ','),
                            json_pack("[s, s]", colors->origin, colors->reason), listing->error);
}

/* [path, width, height, entry, [palette, reason]], as far as there is anything to say. */
static bool write_file(const Listing *listing, const RetroarcNode *node)
{
    const Picture *picture = file_picture(node);
    const bool has_source = listing->depth == LIST_FULL && node->meaning.kind != MEANS_VIEW;
    g_string_append(listing->out, listing->out->len > listing->start ? ",\n[" : "[");
    if (!json_write_string(listing->out, listing->path->str, listing->error))
        return false;
    if (picture != nullptr)
        json_write_template(listing->out, ",#,#",
                            (const int[]){(int)picture->width, (int)picture->height});
    else if (has_source)
        g_string_append(listing->out, ",0,0");
    const bool is_written = !has_source || write_source(listing, node);
    g_string_append_c(listing->out, ']');
    return is_written;
}

/* A folder that cannot be read has nothing to show, and costs the page no more. */
static bool write_folder(const Listing *listing, RetroarcNode *folder)
{
    RetroarcListing entries;
    if (!retroarc_list(folder, &entries, listing->error))
        return listing->error->code == EIO || listing->error->code == EBADMSG;
    const size_t length = listing->path->len;
    /* The names in a folder that is more private than the page must not get out through it. */
    if (length > 0 && !access_is_as_public(node_access(folder), listing->audience))
        return true;
    bool written = true;
    for (size_t i = 0; i < entries.count && written; i++) {
        RetroarcNode *node = entries.entries[i].node;
        g_string_append(g_string_append(listing->path, entries.entries[i].name),
                        retroarc_is_folder(node) ? "/" : "");
        if (retroarc_is_folder(node) && listing->depth != LIST_TOP)
            written = write_folder(listing, node);
        else if (strcmp(listing->path->str, GALLERY_FILE) != 0)
            written = write_file(listing, node);
        g_string_truncate(listing->path, length);
    }
    return written;
}

bool gallery_files_write(GString *out, RetroarcNode *top, ListingDepth depth, RetroarcError *error)
{
    RetroarcListing entries;
    if (!retroarc_list(top, &entries, error))
        return false;
    g_autoptr(GString) path = g_string_new(nullptr);
    g_string_append_c(out, '[');
    const Listing listing = {out,
                             out->len,
                             path,
                             depth,
                             origin_access(retroarc_find(entries, GALLERY_FILE)->node->origin),
                             error};
    const bool written = write_folder(&listing, top);
    g_string_append_c(out, ']');
    return written;
}

char *gallery_title(const RetroarcNode *top)
{
    g_autofree char *name = g_path_get_basename(top->origin->path);
    return g_utf8_make_valid(strspn(name, "./") < strlen(name) ? name : "Games", -1);
}

json_t *gallery_trail(const RetroarcNode *top)
{
    json_t *trail = json_array();
    for (const RetroarcNode *node = top; node->parent != node; node = node->parent)
        json_array_insert_new(trail, 0, json_take_string(gallery_title(node->parent)));
    return trail;
}
