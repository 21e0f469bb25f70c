/* The faults found in one archive. */
#ifndef BASE_PROBLEMS_H
#define BASE_PROBLEMS_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    char *entry;
    uint64_t offset;
    char *message;
} Problem;

/* Of Problem. */
typedef GArray Problems;

Problems *problems_new(void);

/* With `problems` NULL, the fault is one that is reported elsewhere, and is dropped. */
void problems_add(Problems *problems, const char *entry, uint64_t offset, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problems, g_array_unref)

#endif
