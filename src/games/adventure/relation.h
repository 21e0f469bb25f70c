/* For each id, the ids of its users. All lists share one array, since most are short. */
#ifndef GAMES_ADVENTURE_RELATION_H
#define GAMES_ADVENTURE_RELATION_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    const int *ids; /* rising */
    size_t count;
} IdList;

/* Starts as all zeros. */
typedef struct {
    GArray *pairs; /* until it is finished */
    GArray
        *bounds; /* by id: until then its latest user plus 1, and from then where its users end */
    int *users;
} Relation;

/* Users must come in rising order. Repeats are dropped, and so is an id that stands for none. */
void relation_add(Relation *relation, int id, int user);
/* Comes between the last relation_add and the first relation_users. */
void relation_finish(Relation *relation);
IdList relation_users(const Relation *relation, int id);
void relation_clear(Relation *relation);

#endif
