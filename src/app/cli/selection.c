#include "app/cli/selection.h"

#include "app/common/report.h"

Selection selection_new(void)
{
    return (Selection){g_array_new(FALSE, FALSE, sizeof(Item)), 0, 0};
}

void selection_clear(Selection *selection)
{
    for (size_t i = 0; i < selection->items->len; i++)
        g_free(selection_at(selection, i)->path);
    g_array_unref(selection->items);
}

static char *child_path(const char *folder, const char *name)
{
    return g_strconcat(folder, *folder != '\0' ? "/" : "", name, nullptr);
}

bool selection_resolve(const Invocation *invocation, const char *path, Item *found,
                       RetroarcError *error)
{
    RetroarcNode *node = retroarc_node(invocation->tree, RETROARC_ROOT_INODE);
    g_autofree char *walked = g_strdup("");
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name != nullptr; name++) {
        if (**name == '\0' || strcmp(*name, ".") == 0)
            continue;
        RetroarcListing listing = {};
        if (retroarc_is_folder(node) && !retroarc_list(node, &listing, error))
            return false;
        const RetroarcEntry *entry = retroarc_find(listing, *name);
        if (entry == nullptr)
            return FAIL(error, ENOENT, "%s: there is no '%s' in its tree; see `retroarc ls -R`",
                        invocation->file, path);
        g_autofree char *parent = walked;
        walked = child_path(parent, *name);
        node = entry->node;
    }
    *found = (Item){g_steal_pointer(&walked), node};
    return true;
}

static void add_children(Selection *selection, Item folder, bool recursive)
{
    RetroarcError error;
    RetroarcListing listing;
    if (!retroarc_list(folder.node, &listing, &error)) {
        report("%s", error.message);
        ++*(error_is_damage(&error) ? &selection->damaged : &selection->unlisted);
        return;
    }
    for (size_t i = 0; i < listing.count; i++) {
        Item child = {child_path(folder.path, listing.entries[i].name), listing.entries[i].node};
        g_array_append_val(selection->items, child);
        if (recursive && retroarc_is_folder(child.node))
            add_children(selection, child, true);
    }
}

bool selection_add_path(Selection *selection, const Invocation *invocation, const char *path,
                        bool recursive, RetroarcError *error)
{
    Item item;
    if (!selection_resolve(invocation, path, &item, error))
        return false;
    if (retroarc_is_folder(item.node)) {
        add_children(selection, item, recursive);
        g_free(item.path);
    } else {
        g_array_append_val(selection->items, item);
    }
    return true;
}
