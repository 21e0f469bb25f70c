/* An SPR has no palette; this picks the one that it was most likely drawn in. */
#ifndef GAMES_ZOMBIE_SPRITE_COLORS_H
#define GAMES_ZOMBIE_SPRITE_COLORS_H

#include "games/zombie/hsi.h"
#include "vfs/game_folder.h"

typedef struct {
    uint32_t entry;
    const char *entry_name;
    char *stem;
    Hsi hsi;
    const RetroarcError
        *failure; /* if not NULL, its header cannot be read; it may have a palette */
} Image;

static inline bool image_has_palette(const Image *image)
{
    return image->hsi.color_count > 0 || image->failure != NULL;
}

/* Sets the colours of each Sprite, from `images` (Image, in archive order) or elsewhere. */
void sprite_colors_assign(Loans *loans, const Archive *archive, const GPtrArray *sprites,
                          const GArray *images);
/* Whether sprites will have to make do with grey. */
bool sprite_colors_are_missing(const Archive *archive, const GArray *images);

#endif
