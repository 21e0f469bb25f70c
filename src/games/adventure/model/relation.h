/* For each id, the ids of its users. All lists share one array, since most are short. */
#ifndef GAMES_ADVENTURE_MODEL_RELATION_H
#define GAMES_ADVENTURE_MODEL_RELATION_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    const int *ids; /* rising */
    size_t count;
} IdList;

/* Starts as all zeros. */
typedef struct {
    /* While it is being filled. */
    GArray *pairs;
    GArray *latest_users; /* uint32_t, by id: the user plus 1, or 0 */
    /* Once it is finished. */
    size_t id_count;
    uint32_t *ends; /* by id: where its users end */
    int *users;
} Relation;

/* Users have 16 bits, and must come in rising order. Repeats are dropped, and so is NO_ID. */
void relation_add(Relation *relation, int id, int user);
/* Comes between the last relation_add and the first relation_users. */
void relation_finish(Relation *relation);
IdList relation_users(const Relation *relation, int id);
void relation_clear(Relation *relation);

#endif
