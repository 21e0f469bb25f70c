#include "games/adventure/relation.h"

#include "games/adventure/records.h"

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
        relation->bounds = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    }
    if ((guint)id >= relation->bounds->len)
        g_array_set_size(relation->bounds, (guint)id + 1);
    uint32_t *latest = &g_array_index(relation->bounds, uint32_t, id);
    if (*latest != (uint32_t)user + 1)
        g_array_append_vals(relation->pairs, &(Pair){(uint16_t)id, (uint16_t)user}, 1);
    *latest = (uint32_t)user + 1;
}

/* A counting sort, which keeps each id's users in their order. */
void relation_finish(Relation *relation)
{
    g_autoptr(GArray) pairs = g_steal_pointer(&relation->pairs);
    if (pairs == NULL)
        return;
    const size_t id_count = relation->bounds->len;
    uint32_t *bounds = memset(relation->bounds->data, 0, id_count * sizeof *bounds);
    for (size_t i = 0; i < pairs->len; i++)
        bounds[g_array_index(pairs, Pair, i).id]++;
    for (uint32_t id = 0, start = 0; id < id_count; id++) {
        const uint32_t count = bounds[id];
        bounds[id] = start;
        start += count;
    }
    relation->users = g_new(int, pairs->len);
    for (size_t i = 0; i < pairs->len; i++) {
        const Pair pair = g_array_index(pairs, Pair, i);
        relation->users[bounds[pair.id]++] = pair.user;
    }
}

IdList relation_users(const Relation *relation, int id)
{
    if (relation->users == NULL || (guint)id >= relation->bounds->len)
        return (IdList){NULL, 0};
    const uint32_t start = id > 0 ? g_array_index(relation->bounds, uint32_t, id - 1) : 0;
    return (IdList){relation->users + start, g_array_index(relation->bounds, uint32_t, id) - start};
}

void relation_clear(Relation *relation)
{
    g_clear_pointer(&relation->bounds, g_array_unref);
    g_clear_pointer(&relation->users, g_free);
}
