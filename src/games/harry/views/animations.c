/* animations/: each creature's runs of frames as moving pictures. */
#include "games/harry/views/views.h"

typedef struct {
    const Archive *archive;
    const Asset *frames;
} Cast;

static bool fill_creature(FolderBuilder *builder)
{
    const Cast *cast = builder->subject;
    const Library library = {cast->archive, &builder->loans};
    const Creature *creature = &CREATURES[builder->item];
    const Sprite *sprite =
        sprite_with_colors(library, cast->frames, creature_colors(library, creature));
    for (const Run *run = creature->runs; run < creature->runs + MOST_RUNS && run->name != nullptr;
         run++) {
        const Animation animation = {sprite, run->name, run_milliseconds(run), .part_count = 1,
                                     .parts[0].sequence = run_sequence(creature, run, sprite)};
        if (animation.parts[0].sequence == NO_FRAME)
            continue;
        Picture picture = animation_picture(
            tree_keep(cast->archive->tree, g_memdup2(&animation, sizeof animation), g_free));
        picture.failure = sprite->colors.failure;
        builder_add_picture(builder, g_strconcat(run->name, ".png", nullptr), picture);
    }
    return true;
}

void animations_add_creatures(FolderBuilder *builder, Library library, const Asset *frames)
{
    Cast *cast = tree_keep(library.archive->tree,
                           g_memdup2(&(Cast){library.archive, frames}, sizeof(Cast)), g_free);
    for (uint32_t i = 0; i < CREATURE_COUNT; i++) {
        const Creature *creature = &CREATURES[i];
        const bool moves = creature->runs[0].name != nullptr &&
                           run_sequence(creature, creature->runs, frames->sprite) != NO_FRAME;
        builder_add_folder_if(builder, moves, creature->name,
                              (FolderRecipe){fill_creature, cast, i});
    }
}
