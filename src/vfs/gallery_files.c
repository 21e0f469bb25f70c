/* The list of files that a gallery shows. It comes from the tree, so it suits any format. */
#include "vfs/files.h"

#include "formats/json.h"

typedef struct {
    GString *out;
    size_t start;
    GString *path;
    bool go_inside;
    Access audience; /* of the page */
    RetroarcError *error;
} Listing;

static bool write_file(const Listing *listing, const RetroarcNode *node)
{
    const Picture *picture = file_picture(node);
    g_string_append(listing->out, listing->out->len > listing->start ? ",\n[" : "[");
    if (!json_write_string(listing->out, listing->path->str, listing->error))
        return false;
    json_write_template(listing->out, picture != NULL ? ",#,#]" : "]",
                        picture != NULL ? (const int[]){(int)picture->width, (int)picture->height}
                                        : NULL);
    return true;
}

/* The names in a folder that is more private than the page must not get out through it. */
static bool is_as_public(const Listing *listing, const RetroarcNode *folder)
{
    const Access access = node_access(folder);
    return access_is_open(access) ||
           (access.owner == listing->audience.owner && access.group == listing->audience.group &&
            access.mask == listing->audience.mask);
}

/* A folder that cannot be read has nothing to show, and costs the page no more. */
static bool write_folder(const Listing *listing, RetroarcNode *folder)
{
    RetroarcListing entries;
    if (!retroarc_list(folder, &entries, listing->error))
        return listing->error->code == EIO || listing->error->code == EBADMSG;
    const size_t length = listing->path->len;
    if (length > 0 && !is_as_public(listing, folder))
        return true;
    bool written = true;
    for (size_t i = 0; i < entries.count && written; i++) {
        RetroarcNode *node = entries.entries[i].node;
        g_string_append(g_string_append(listing->path, entries.entries[i].name),
                        retroarc_is_folder(node) ? "/" : "");
        if (retroarc_is_folder(node) && listing->go_inside)
            written = write_folder(listing, node);
        else if (strcmp(listing->path->str, GALLERY_FILE) != 0)
            written = write_file(listing, node);
        g_string_truncate(listing->path, length);
    }
    return written;
}

bool gallery_files_write(GString *out, RetroarcNode *top, bool go_inside, RetroarcError *error)
{
    RetroarcListing entries;
    if (!retroarc_list(top, &entries, error))
        return false;
    g_autoptr(GString) path = g_string_new(NULL);
    g_string_append_c(out, '[');
    const Listing listing = {out,
                             out->len,
                             path,
                             go_inside,
                             origin_access(retroarc_find(entries, GALLERY_FILE)->node->origin),
                             error};
    const bool written = write_folder(&listing, top);
    g_string_append_c(out, ']');
    return written;
}
