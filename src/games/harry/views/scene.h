/* A level together with its tiles and its creatures: its pictures, and its map for Tiled. */
#ifndef GAMES_HARRY_VIEWS_SCENE_H
#define GAMES_HARRY_VIEWS_SCENE_H

#include "games/harry/library.h"

#define TILESET_STEM_ENDING ".tiles"
#define TILESET_ENDING ".tiles.png"
#define ACTORS_PICTURE_ENDING "-actors.png"
#define ACTORS_FOLDER_ENDING ".actors"
#define ACTORS_TILESET "actors"

enum { TILESET_COLUMNS = 16, TILESET_SIDE = TILESET_COLUMNS * TILE_SIDE };

/* A map's layers. */
enum { LAYER_BACK, LAYER_FRONT, LAYER_ACTORS, LAYER_START, MAP_LAYERS };
extern const char *const LEVEL_MAP_LAYERS[MAP_LAYERS];

typedef struct {
    const Level *level;
    const char *stem;
    const Source *tiles;          /* nullptr if they are missing */
    const RetroarcError *failure; /* if not nullptr, a read error hides the tiles */
    Sprite *frames;               /* in the level's colours; nullptr if they are missing */
    const RetroarcError *frames_failure;
    bool has_names; /* nothing speaks against the table of creatures */
} Scene;

/* Of a loaded level. It lasts as long as the tree. */
const Scene *scene_of(Library library, const Asset *level);

/* The actor's frame, or nullptr if it has none, or is an empty slot. */
const Frame *scene_frame_of(const Scene *scene, const Actor *actor);

Picture scene_picture(const Scene *scene, bool has_actors);
/* The tiles in this level's colours; if they are missing, stand-ins that show which are solid. */
Picture scene_tileset_picture(const Scene *scene);

/* Of uint32_t: the place in `frames` of each that an actor shows, in order. */
GArray *scene_shown_frames(const Scene *scene);
/* "zombie man", or "type 3". Free it. */
char *scene_actor_name(const Scene *scene, const Actor *actor);
bool scene_write_map(GString *out, const Scene *scene, RetroarcError *error);

#endif
