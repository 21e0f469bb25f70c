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
    bool is_current; /* a map from version 0.2 does not tell what is hidden, or has parallax */
    RetroarcError *error;
} LevelEdit;

/* The level's new bytes. */
Blob *pack_level(const EditJob *job, const Edit *edit, const Scene *old, RetroarcError *error);
bool pack_actors(const LevelEdit *edit, const json_t *objects);

void pack_picture(EditJob *job, const Edit *edit, Library library, const Asset *asset);

#endif
