/* The files that a saved game is shown as. */
#ifndef GAMES_ADVENTURE_SAVE_VIEWS_H
#define GAMES_ADVENTURE_SAVE_VIEWS_H

#include "formats/json.h"
#include "formats/picture.h"
#include "games/adventure/save/route.h"

Picture world_picture(const Save *save, uint32_t world);
/* A Tiled world, which lays out the maps of its zones. */
bool world_write_tiled(GString *out, const Save *save, uint32_t world, RetroarcError *error);

bool save_write_json(GString *out, const Save *save, RetroarcError *error);

bool walkthrough_write(GString *out, const Save *save, RetroarcError *error);
/* These give sentences to free. The mission's is nullptr if the data file does not have it. */
char *walkthrough_mission(Reader *reader, const Save *save);
char *walkthrough_step(Reader *reader, const Save *save, const Task *task);

#endif
