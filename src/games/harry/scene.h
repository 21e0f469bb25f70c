/* A level together with its tiles: its picture, and its map for Tiled. */
#ifndef GAMES_HARRY_SCENE_H
#define GAMES_HARRY_SCENE_H

#include "export/picture.h"
#include "games/harry/level.h"

#define TILESET_ENDING ".tiles.png"

typedef struct {
    const Level *level;
    const Source *tiles; /* NULL if they are missing; the scene then has no pictures */
    const char *stem;
} Scene;

Picture scene_picture(const Scene *scene);
/* The tiles in this level's colours. */
Picture scene_tileset_picture(const Scene *scene);
bool scene_write_map(GString *out, const Scene *scene, RetroarcError *error);

#endif
