/* An open DTA or DAW, as its folders see it. Each fill_ function has one as its subject. */
#ifndef GAMES_ADVENTURE_VIEWS_FOLDERS_H
#define GAMES_ADVENTURE_VIEWS_FOLDERS_H

#include "formats/sheets/sprite.h"
#include "games/adventure/model/game.h"
#include "games/adventure/model/reader.h"
#include "vfs/folder.h"
#include "vfs/game_folder.h"

typedef struct {
    Game *game;
    Colors colors;
    /* Each of these is set by the one folder that adds it. */
    RetroarcNode *top_folder;
    RetroarcNode *tiles_folder;
    Sprite *tileset;
} Adventure;

extern const Format ADVENTURE_FORMAT;

/* Gives `game` the colours that the user chose, if any. */
Adventure adventure_of(Game *game, const Retroarc *tree);

bool has_sprites(const Game *game);
bool fill_sprites(FolderBuilder *builder);

bool has_animations(const Adventure *adventure);
bool fill_animations(FolderBuilder *builder);

bool fill_tiles(FolderBuilder *builder);
bool fill_kinds(FolderBuilder *builder);

typedef enum { VIEW_PICTURE, VIEW_MAP, VIEW_SCRIPT, VIEW_SCRIPT_JSON } ZoneView;

bool has_zones(const Game *game);

/* The builder's item is a ZoneView. */
bool fill_zones(FolderBuilder *builder);

extern const unsigned char ADVENTURE_GALLERY_SCRIPT[];

/* The builder's subject is an Adventure. */
bool fill_gallery_data(FolderBuilder *builder);

#define SOUND_FOLDER "sfx"
/* Whether any is found, or may be but for a read error. */
bool sounds_exist(const Archive *archive, const Game *game);
bool sounds_fill(FolderBuilder *builder, const Archive *archive, const Game *game);

#endif
