/* What the tree of a Halloween Harry file is made of. */
#ifndef GAMES_HARRY_VIEWS_VIEWS_H
#define GAMES_HARRY_VIEWS_VIEWS_H

#include "games/harry/library.h"
#include "games/harry/model/creatures.h"

/* A loaded asset's sprite with these colours, for as long as the tree lasts. */
Sprite *sprite_with_colors(Library library, const Asset *asset, Colors colors);
/* The same, with those that the game gives it. */
Sprite *sprite_as_shown(Library library, const Asset *asset);
/* Those of all its frames. */
Colors creature_colors(Library library, const Creature *creature);
/* Whether all sprites will be grey for want of a palette. */
bool colors_are_missing(Library library);

/* Adds a folder of moving pictures for each creature of a loaded HSB. */
void animations_add_creatures(FolderBuilder *builder, Library library, const Asset *frames);

/* Of loaded dialogue, a page of help, or a level's hints. */
bool text_write(GString *out, const Asset *asset, RetroarcError *error);

extern const unsigned char HARRY_GALLERY_SCRIPT[];
json_t *gallery_facts(const Archive *archive);

/* Gives each of the file's own assets its stem. */
void folders_name_assets(const Assets *own);
void folders_add(Archive *archive, FolderBuilder *builder);

#endif
