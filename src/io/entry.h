/* A named run of bytes in a game's file: one of the files that it packs, or one of its sections. */
#ifndef IO_ENTRY_H
#define IO_ENTRY_H

#include "base/problems.h"
#include "io/source.h"

typedef struct {
    char *name;                 /* UTF-8, but not yet safe as a file name */
    Span span;                  /* the bytes that are there */
    const Source *decompressed; /* what they stand for, if they are compressed; otherwise nullptr */
    bool cut;                   /* by the end of the file */
    bool is_audio;
    bool unreadable; /* a read error hid where its bytes are */
} Entry;

/* Of Entry. */
typedef GArray Entries;

Entries *entries_new(void);

/* Takes `name`. Clips the span to the file, which is a problem if it loses bytes. */
Entry *entries_add(Entries *entries, char *name, Span declared, const Source *source,
                   Problems *problems);

/* A lone file is an archive of one entry. */
void entries_add_whole(Entries *entries, const Source *source);

static inline Entry *entries_at(const Entries *entries, size_t index)
{
    return &g_array_index(entries, Entry, index);
}

/* Where to report a problem inside `entry`: nowhere, when the cut explains it already. */
static inline Problems *entry_problems(const Entry *entry, Problems *problems)
{
    return entry->cut ? nullptr : problems;
}

enum { DOS_NAME_SIZE = 12 };

/* An entry as it is to be written. */
typedef struct {
    GString *name; /* only for a new one */
    Blob *bytes;   /* nullptr to keep the original's */
} EditedEntry;

/* Of EditedEntry: one for each entry of the original, and then the new ones. */
typedef GArray EditedEntries;

static inline EditedEntry *edited_entry_at(const EditedEntries *entries, size_t index)
{
    return &g_array_index(entries, EditedEntry, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entries, g_array_unref)

#endif
