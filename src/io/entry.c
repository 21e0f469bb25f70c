#include "io/entry.h"

#include <inttypes.h>

static void clear_entry(void *element)
{
    g_free(((Entry *)element)->name);
}

Entries *entries_new(void)
{
    Entries *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

Entry *entries_add(Entries *entries, char *name, Span declared, const Source *source,
                   Problems *problems)
{
    Entry entry = {.name = name, .span = source_clip(source, declared)};
    entry.cut = entry.span.size < declared.size;
    if (entry.cut)
        problems_add(problems, name, declared.offset,
                     "cut short: the file ends at offset %" PRIu64 ", leaving %" PRIu64
                     " of its %" PRIu64 " bytes",
                     source->size, entry.span.size, declared.size);
    g_array_append_val(entries, entry);
    return entries_at(entries, entries->len - 1);
}

void entries_add_whole(Entries *entries, const Source *source)
{
    entries_add(entries, g_utf8_make_valid(source->name, -1), source_whole(source), source,
                nullptr);
}
