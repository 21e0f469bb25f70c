/* The nodes that a command works on, each with its path in the tree. */
#ifndef APP_CLI_SELECTION_H
#define APP_CLI_SELECTION_H

#include "app/cli/command.h"

typedef struct {
    char *path; /* "" for the root */
    RetroarcNode *node;
} Item;

typedef struct {
    GArray *items;
    size_t unlisted; /* folders that could not be listed; each has been reported */
    size_t damaged;  /* the same, but with damage as the cause */
} Selection;

Selection selection_new(void);
void selection_clear(Selection *selection);

static inline Item *selection_at(const Selection *selection, size_t index)
{
    return &g_array_index(selection->items, Item, index);
}

/* Free found->path. */
bool selection_resolve(const Invocation *invocation, const char *path, Item *found,
                       RetroarcError *error);

/* Adds a file, or what is in a folder: a folder comes just before what is in it. */
bool selection_add_path(Selection *selection, const Invocation *invocation, const char *path,
                        bool recursive, RetroarcError *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

#endif
