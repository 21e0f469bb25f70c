/* A level together with its tiles: its picture, and its map for Tiled. */
#ifndef GAMES_HARRY_SCENE_H
#define GAMES_HARRY_SCENE_H

#include "formats/picture.h"
#include "games/harry/level.h"

#define TILESET_ENDING ".tiles.png"

typedef struct {
    const Level *level;
    const Source *tiles;          /* NULL if they are missing */
    const RetroarcError *failure; /* if not NULL, a read error hides the tiles */
    const char *stem;
} Scene;

Picture scene_picture(const Scene *scene);
/* The tiles in this level's colours; if they are missing, stand-ins that show which are solid. */
Picture scene_tileset_picture(const Scene *scene);
bool scene_write_map(GString *out, const Scene *scene, RetroarcError *error);

#endif
