/* Putting edits back into Halloween Harry's files. */
#ifndef GAMES_HARRY_EDIT_EDIT_H
#define GAMES_HARRY_EDIT_EDIT_H

#include "edit/entries.h"
#include "games/harry/views/scene.h"

extern const Packer HARRY_PACKER;

/* A level that is being changed to what its map says. Errors give only the cause. */
typedef struct {
    const json_t *map;
    const Scene *old;
    Level *level;
    /* Version 0.2 wrote it: with empty slots, the start in tiles, and nothing on hiding or
     * parallax. */
    bool is_old_form;
    RetroarcError *error;
} LevelEdit;

/* The level's new bytes. */
Blob *pack_level(const EditJob *job, const Edit *edit, const Scene *old, RetroarcError *error);
bool level_is_resized(const LevelEdit *edit);
bool pack_actors(const LevelEdit *edit, const json_t *listed);

void pack_picture(EditJob *job, const Edit *edit, Library library, const Asset *asset);

#endif
