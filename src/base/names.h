/* File names that are safe on any disk and that never hide one another. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include <glib.h>

/* Free the result. */
char *name_clean(const char *name);
char *name_clean_stem(const char *name);
/* "0512-Blaster", or "0512" when `name`, which is consumed, is nullptr. */
char *name_numbered(unsigned number, int width, char *name);

/* The same for two names if they differ only in letter case. `name` may be any bytes. */
char *name_folded(const char *name);

/* Whether a user who writes `wanted` means this entry: by its name, its stem, or its PNG's name. */
bool name_is_called(const char *name, const char *wanted);

/* Whether it is one of the files in which a Mac keeps its notes on the file of the same name. */
static inline bool name_is_mac_sidecar(const char *name)
{
    return name[0] == '.' && name[1] == '_';
}

/* A map that owns its string keys. Not a hash table: an archive could make its names collide. */
GTree *name_map_new(GDestroyNotify free_value);

/* The names taken in one folder, letter case aside. */
typedef struct Names Names;

Names *names_new(void);
void names_free(Names *names);

/* Returns `stem`, with "~2" or so if need be, such that it is new with each of the `extensions`. */
char *names_claim_stem(Names *names, const char *stem, const char *const *extensions);
/* The same for one whole name. */
char *names_claim(Names *names, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Names, names_free)

#endif
