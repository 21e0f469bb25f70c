/* A creature's colours are right only in its own levels, so each frame of an HSB gets its own. */
#include "games/harry/library.h"

#define NONE SIZE_MAX

/* Which palette indices a frame has. */
typedef struct {
    bool has[PALETTE_SIZE];
} UsedIndices;

static UsedIndices read_used_indices(Sprite *sprite, size_t index)
{
    const Frame *frame = sprite_frame(sprite, index);
    RetroarcError error;
    UsedIndices used = {{false}};
    g_autoptr(Blob) pixels = source_load(
        sprite->source,
        (Span){frame->pixel_offset, (uint64_t)frame->place.width * frame->place.height}, &error);
    if (pixels == NULL)
        sprite->colors.failure = error_keep(&error);
    for (size_t i = 0; pixels != NULL && i < pixels->size; i++)
        used.has[pixels->bytes[i]] = true;
    return used;
}

/* From 0 to 1: of the indices that either has, the share that both have. */
static double likeness(const UsedIndices *a, const UsedIndices *b)
{
    unsigned both = 0;
    unsigned either = 0;
    for (size_t i = 1; i < PALETTE_SIZE; i++) {
        both += a->has[i] && b->has[i];
        either += a->has[i] || b->has[i];
    }
    return (double)both / MAX(either, 1);
}

/* Colours the frames between two placed ones. A level may place a creature's middle frame. */
static void color_gap(Sprite *sprite, size_t before, size_t after)
{
    const double same_creature = 0.6;
    const UsedIndices earlier =
        before != NONE ? read_used_indices(sprite, before) : (UsedIndices){{false}};
    const UsedIndices later =
        after < sprite->frames->len ? read_used_indices(sprite, after) : (UsedIndices){{false}};
    bool is_later = true;
    for (size_t i = after; i-- > (before != NONE ? before + 1 : 0);) {
        if (is_later) {
            const UsedIndices used = read_used_indices(sprite, i);
            is_later = likeness(&used, &later) > MAX(likeness(&used, &earlier), same_creature);
        }
        Colors *colors = &sprite->frame_colors[i];
        *colors = is_later         ? sprite->frame_colors[after]
                  : before != NONE ? sprite->frame_colors[before]
                                   : sprite->colors;
        if (is_later || before != NONE)
            colors->reason = is_later ? "precedes and resembles a frame that this level places"
                                      : "follows a frame that this level places";
    }
}

void creature_colors_assign(Library library, Sprite *sprite)
{
    g_autoptr(GPtrArray) levels = library_list(library, ASSET_LEVEL);
    if (levels->len == 0)
        return;
    const Asset **placed_in = g_new0(const Asset *, NO_ACTOR_FRAME + 1);
    for (size_t i = levels->len; i-- > 0;) {
        Asset *level = levels->pdata[i];
        const size_t count = asset_load(level) ? level->level->actor_count : 0;
        for (size_t actor = 0; actor < count; actor++)
            if (level->level->actors[actor].type != EMPTY_SLOT)
                placed_in[level->level->actors[actor].frame] = level;
        if (level->failure != NULL)
            sprite->colors.failure = level->failure;
    }
    sprite->frame_colors = g_renew(Colors, sprite->frame_colors, sprite->frames->len);
    size_t before = NONE;
    for (size_t i = 0; i < sprite->frames->len; i++) {
        const Asset *level = placed_in[sprite_frame(sprite, i)->number];
        if (level == NULL)
            continue;
        sprite->frame_colors[i] = (Colors){asset_palette(level), .origin = level->entry->name,
                                           .reason = "this level places it"};
        color_gap(sprite, before, i);
        before = i;
    }
    color_gap(sprite, before, sprite->frames->len);
    sprite->colors.reason = "each frame names its own";
    g_free((void *)placed_in);
}
