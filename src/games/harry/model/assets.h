/* What the entries of one file are. Each is unpacked and parsed when it is first needed. */
#ifndef GAMES_HARRY_ASSETS_H
#define GAMES_HARRY_ASSETS_H

#include "formats/sheets/frame_scan.h"
#include "games/harry/model/audio.h"
#include "games/harry/model/cutscene.h"
#include "games/harry/model/level.h"
#include "io/entry.h"
#include "io/store.h"

#include <pthread.h>

/* Bits, so that several kinds can be asked for at once. */
typedef enum {
    ASSET_OTHER = 1,
    ASSET_PICTURE = 2,
    ASSET_CREATURES = 4, /* HSB */
    ASSET_ICONS = 8,     /* fonts too */
    ASSET_TILES = 16,
    ASSET_LEVEL = 32,
    ASSET_CUTSCENE = 64,
    ASSET_LETTERS = 128, /* FNT */
    ASSET_SOUND = 256,
    ASSET_MUSIC = 512,
    ASSET_DIALOGUE = 1024,
    ASSET_PAGE = 2048,
} AssetKind;

/* The kinds that are a Sprite, and have no colours of their own. */
enum { SPRITE_KINDS = ASSET_CREATURES | ASSET_ICONS | ASSET_TILES | ASSET_LETTERS };

typedef struct Assets Assets;

typedef struct {
    Assets *owner;
    const Entry *entry;
    const Source *source;
    AssetKind kind;
    char *stem;           /* of its files in the tree */
    pthread_mutex_t lock; /* held while asset_load sets the rest */
    Problems *problems;
    const RetroarcError
        *_Atomic failure; /* if not nullptr, it hides what it holds, and `problems` */
    bool has_creatures;   /* it is an HSB that the table of creatures describes */
    bool is_shown;        /* there is something of it to show */
    union {               /* sounds and texts need no parsing */
        void *parsed;
        Music *music;
        Pcx *pcx;
        Sprite *sprite;
        Level *level;
        Cutscene *cutscene;
    };
} Asset;

struct Assets {
    bool is_bank;
    Entries *entries;
    GPtrArray *sources;
    Asset *all;     /* one for each entry */
    unsigned kinds; /* that it has */
    FrameBudget frame_budget;
    Playhead playhead;
};

AssetKind asset_kind_by_name(const char *name);

/* Of a bank, or of a lone file. Fills `entries`, and keeps a reference to it. */
Assets *assets_open(const Source *source, Store *store, Entries *entries, Problems *problems,
                    RetroarcError *error);
void assets_free(Assets *assets);

/* Whether there is anything to show. If not, its `problems` say why. */
bool asset_load(Asset *asset);

/* Loads all of these kinds, on every core. */
void assets_load(const Assets *assets, unsigned kinds);
/* All the bytes of a loaded asset. */
Blob *asset_bytes(const Asset *asset, RetroarcError *error);

static inline uint32_t asset_number(const Asset *asset)
{
    return (uint32_t)(asset - asset->owner->all);
}

/* Of a loaded picture or level. */
const Palette *asset_palette(const Asset *asset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assets, assets_free)

#endif
