/* What there is to tell of one archive: damage, failures to read it, and notes. */
#ifndef BASE_PROBLEMS_H
#define BASE_PROBLEMS_H

#include "base/error.h"

typedef struct {
    RetroarcProblemKind kind;
    char *entry;
    uint64_t offset;
    char *message;
    const RetroarcError *failure; /* of a read; otherwise nullptr */
    bool is_about_release;
} Problem;

/* Of Problem. */
typedef GArray Problems;

Problems *problems_new(void);

/* Adds damage. With `problems` nullptr, it is reported elsewhere, and is dropped. */
void problems_add(Problems *problems, const char *entry, uint64_t offset, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void problems_add_note(Problems *problems, const char *message);
/* One that is true of every copy of a release, and asks for nothing. */
void problems_add_release_note(Problems *problems, const char *message);
/*
 * For bytes that could not be had. That counts as damage if what holds the file, such as a disc
 * image, is damaged. Only the first is kept: a failing disk would otherwise fill the list.
 */
void problems_add_failure(Problems *problems, const RetroarcError *error);
/* For a file that would not open: damage or a failure, or nothing if it is just not of that kind.
 */
void problems_add_cause(Problems *problems, const char *entry, const RetroarcError *error);
void problems_add_all(Problems *problems, const Problems *more);

static inline const Problem *problems_at(const Problems *problems, size_t index)
{
    return &g_array_index(problems, Problem, index);
}

/* What problems_add_failure was given, or nullptr. A passing failure comes before any other. */
const RetroarcError *problems_failure(const Problems *problems);
/* The first of that kind, or nullptr. */
const Problem *problems_find(const Problems *problems, RetroarcProblemKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problems, g_array_unref)

#endif
