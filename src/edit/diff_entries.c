#include "edit/diff.h"

#include "base/names.h"

typedef struct {
    const char *name;
    size_t place;
    Digest digest;
    bool is_matched;
} Known;

static GArray *list_entries(const Archive *archive, RetroarcError *error)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Known));
    for (size_t i = 0; i < archive->entries->len; i++) {
        const Entry *entry = entries_at(archive->entries, i);
        g_autoptr(Source) stored = source_slice(archive->source, entry->span, "", "");
        Known known = {archive->raw_names->pdata[i], .place = i};
        if (!source_digest(entry->decompressed != nullptr ? entry->decompressed : stored,
                           &known.digest, error))
            return nullptr;
        g_array_append_val(list, known);
    }
    return g_steal_pointer(&list);
}

/* Says which entries of the old one have no namesake, and whether only their name is new. */
static void say_what_is_gone(DiffJob *job, const GArray *old, GTree *added_by_digest)
{
    for (size_t i = 0; i < old->len; i++) {
        const Known *gone = &g_array_index(old, Known, i);
        const Known *heir = g_tree_lookup(added_by_digest, gone->digest.text);
        if (!gone->is_matched && heir != nullptr)
            diff_say(job, "%s: removed; its bytes are now %s", gone->name, heir->name);
        else if (!gone->is_matched)
            diff_say(job, "%s: removed", gone->name);
    }
}

bool diff_entries(DiffJob *job, RetroarcError *error)
{
    g_autoptr(GArray) old = list_entries(job->old, error);
    g_autoptr(GArray) new = old != nullptr ? list_entries(job->new, error) : nullptr;
    if (new == nullptr)
        return false;
    g_autoptr(GTree) by_name = name_map_new(nullptr);
    g_autoptr(GTree) added = name_map_new(nullptr);
    for (size_t i = 0; i < old->len; i++)
        g_tree_insert(by_name, name_folded(g_array_index(old, Known, i).name),
                      &g_array_index(old, Known, i));
    const bool is_lone = old->len == 1 && new->len == 1 &&
                         entries_at(job->old->entries, 0)->span.size == job->old->source->size;
    for (size_t i = 0, last = 0; i < new->len; i++) {
        Known *now = &g_array_index(new, Known, i);
        g_autofree char *key = name_folded(now->name);
        Known *before = is_lone ? &g_array_index(old, Known, 0) : g_tree_lookup(by_name, key);
        const bool is_same =
            before != nullptr && strcmp(before->digest.text, now->digest.text) == 0;
        if (before == nullptr)
            g_tree_insert(added, g_strdup(now->digest.text), now);
        if (!is_same)
            diff_say(job, "%s: %s", now->name, before != nullptr ? "changed" : "added");
        else if (before->place < last)
            diff_say(job, "%s: only moved, from place %zu to %zu", now->name, before->place, i);
        if (before != nullptr) {
            before->is_matched = true;
            last = before->place;
        }
        g_autofree char *from = g_strconcat("raw/", now->name, nullptr);
        g_autofree char *to =
            g_strconcat("raw/", (before != nullptr ? before : now)->name, nullptr);
        if (!is_same && !diff_copy(job, from, to, error))
            return false;
    }
    say_what_is_gone(job, old, added);
    return true;
}
