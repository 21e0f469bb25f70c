/* Zombie Wars archives and sprites: docs/formats/zombie-wars.md. */
#ifndef GAMES_ZOMBIE_SB0_H
#define GAMES_ZOMBIE_SB0_H

#include "edit/job.h"
#include "formats/sheets/frame_scan.h"
#include "games/zombie/hsi.h"
#include "io/entry.h"
#include "vfs/game_folder.h"

bool sb0_identify(const uint8_t *head, size_t size);

/* Appends the table's entries, in table order. Records that cannot be read are a problem. */
bool sb0_read(const Source *source, Entries *entries, Problems *problems, RetroarcError *error);
/*
 * The intact archive `source`, whose entries are `old`, with the changes in `entries`. What lies
 * between entries stays there.
 */
Blob *sb0_write(const Source *source, const Entries *old, const EditedEntries *entries,
                RetroarcError *error);

/* Takes raw entries, replaced or added, pictures, and sprites' frames. */
extern const Packer ZOMBIE_PACKER;

bool spr_identify(const char *name);

/*
 * Returns the whole frames (StoredFrame), empty ones included. If a read error hides the rest,
 * *failure is set to that error.
 */
GArray *spr_read(const Source *source, const Entry *entry, FrameBudget *frame_budget,
                 Problems *problems, const RetroarcError **failure);

typedef struct {
    uint32_t entry;
    const char *entry_name;
    char *stem;
    Hsi hsi;
    const RetroarcError
        *failure; /* if not nullptr, its header cannot be read; it may have a palette */
} Image;

static inline bool image_has_palette(const Image *image)
{
    return image->hsi.color_count > 0 || image->failure != nullptr;
}

/* Sets the colours of each Sprite, from `images` (Image, in archive order) or elsewhere. */
void sprite_colors_assign(Loans *loans, const Archive *archive, const GPtrArray *sprites,
                          const GArray *images);
/* Whether sprites will have to make do with grey. */
bool sprite_colors_are_missing(const Archive *archive, const GArray *images);

#endif
