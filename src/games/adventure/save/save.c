#include "games/adventure/save/save.h"

#include "games/adventure/model/usage.h"

bool save_identify(const uint8_t *head, Dialect *dialect)
{
    const bool is_yoda = memcmp(head, "YODASAV44", SAVE_SIGNATURE_SIZE) == 0;
    *dialect = is_yoda ? DIALECT_DTA : DIALECT_DAW;
    return is_yoda || memcmp(head, "INDYSAV44", SAVE_SIGNATURE_SIZE) == 0;
}

void save_free(Save *save)
{
    if (save == nullptr)
        return;
    usage_free(save->game.usage);
    g_array_unref(save->game.zones);
    g_ptr_array_unref(save->arena);
    blob_unref(save->bytes);
    g_free(save);
}

const Sector *world_sector(const World *world, int x, int y)
{
    const int end = world->start + world->side;
    if (x < world->start || y < world->start || x >= end || y >= end)
        return nullptr;
    const Sector *sector = &world->sectors[(y - world->start) * world->side + x - world->start];
    return sector->zone != NO_ID ? sector : nullptr;
}

const Sector *save_next_sector(const Save *save, const Sector *previous)
{
    const World *world = previous != nullptr ? previous->world : save->worlds;
    size_t index = previous != nullptr ? (size_t)(previous - world->sectors) + 1 : 0;
    for (; world < save->worlds + WORLD_COUNT; world++, index = 0)
        for (; index < world_size(world); index++)
            if (world->sectors[index].zone != NO_ID)
                return &world->sectors[index];
    return nullptr;
}

bool sector_is_solved(const Sector *sector)
{
    bool has_task = false;
    for (size_t i = 0; i < SECTOR_ITEMS; i++) {
        const SectorItem need = sector->needs[i];
        const SectorItem gift = sector->gives[i];
        if ((need.tile != NO_ID && !need.is_done) || (gift.tile != NO_ID && !gift.is_done))
            return false;
        has_task |= need.tile != NO_ID || gift.tile != NO_ID;
    }
    return has_task;
}
