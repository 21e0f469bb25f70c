/* An open DTA or DAW, as its folders see it. Each fill_ function has one as its subject. */
#ifndef GAMES_ADVENTURE_VIEWS_ADVENTURE_H
#define GAMES_ADVENTURE_VIEWS_ADVENTURE_H

#include "formats/sheets/sprite.h"
#include "games/adventure/model/game.h"

typedef struct {
    Game *game;
    Colors colors;
    /* Each of these is set by the one folder that adds it. */
    RetroarcNode *top_folder;
    RetroarcNode *tiles_folder;
    Sprite *tileset;
} Adventure;

#endif
