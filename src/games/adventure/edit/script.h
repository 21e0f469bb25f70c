/* Scripts as edits: reading their text, and telling which actions are still the same. */
#ifndef GAMES_ADVENTURE_EDIT_SCRIPT_H
#define GAMES_ADVENTURE_EDIT_SCRIPT_H

#include "games/adventure/edit/edit.h"

typedef struct {
    Action action;
    int number; /* in its heading, or -1 */
} WrittenAction;

/*
 * Of WrittenAction, with their lists in the model. Dialogue that `original` has keeps its bytes.
 * Each bad line is refused.
 */
GArray *script_read(EditJob *job, const Edit *edit, const Zone *original);

/* The place in `zone` of an action like this one that is not `taken` yet, `likely` if it can be; or
 * -1. */
int script_find_action(const Zone *zone, const Action *action, int likely, const bool *taken);

#endif
