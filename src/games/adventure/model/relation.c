#include "games/adventure/model/relation.h"

#include "games/adventure/model/records.h"

typedef struct {
    uint16_t id;
    uint16_t user;
} Pair;

void relation_add(Relation *relation, int id, int user)
{
    if (id < 0 || id >= NO_ID)
        return;
    if (relation->pairs == NULL) {
        relation->pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
        relation->latest_users = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    }
    if ((guint)id >= relation->latest_users->len)
        g_array_set_size(relation->latest_users, (guint)id + 1);
    uint32_t *latest = &g_array_index(relation->latest_users, uint32_t, id);
    if (*latest != (uint32_t)user + 1)
        g_array_append_vals(relation->pairs, &(Pair){(uint16_t)id, (uint16_t)user}, 1);
    *latest = (uint32_t)user + 1;
}

/* A counting sort, which keeps each id's users in their order. */
void relation_finish(Relation *relation)
{
    g_autoptr(GArray) pairs = g_steal_pointer(&relation->pairs);
    g_autoptr(GArray) latest_users = g_steal_pointer(&relation->latest_users);
    if (pairs == NULL)
        return;
    relation->id_count = latest_users->len;
    g_autofree uint32_t *counts = g_new0(uint32_t, relation->id_count);
    for (size_t i = 0; i < pairs->len; i++)
        counts[g_array_index(pairs, Pair, i).id]++;
    /* Each list starts out empty, at its place, and grows. */
    relation->ends = g_new0(uint32_t, relation->id_count);
    for (size_t id = 1; id < relation->id_count; id++)
        relation->ends[id] = relation->ends[id - 1] + counts[id - 1];
    relation->users = g_new(int, pairs->len);
    for (size_t i = 0; i < pairs->len; i++) {
        const Pair pair = g_array_index(pairs, Pair, i);
        relation->users[relation->ends[pair.id]++] = pair.user;
    }
}

IdList relation_users(const Relation *relation, int id)
{
    if (id < 0 || (size_t)id >= relation->id_count)
        return (IdList){NULL, 0};
    const uint32_t start = id > 0 ? relation->ends[id - 1] : 0;
    return (IdList){relation->users + start, relation->ends[id] - start};
}

void relation_clear(Relation *relation)
{
    g_free(relation->ends);
    g_free(relation->users);
}
