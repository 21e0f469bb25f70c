/* Maps and tilesets in the JSON forms of the Tiled editor. Each function consumes its json_t. */
#ifndef FORMATS_TILED_TILED_H
#define FORMATS_TILED_TILED_H

#include "formats/json.h"
#include "formats/picture.h"

/* A bit of a tile's gid, which is its number among all of a map's tilesets. */
constexpr uint32_t TILED_MIRRORED = 0x80000000U;

/* Square tiles on one picture, in order and touching. */
typedef struct {
    const char *name;
    const char *image;
    uint32_t image_width;
    uint32_t image_height;
    uint32_t side;
    size_t count;
    JsonList tiles; /* what there is to say of some of them */
} TiledTileset;

typedef struct {
    const char *name;
    const int
        *cells; /* a tile's id plus 1, or 0 for an empty cell; nullptr for a layer of objects */
    json_t *objects;
    const char *color;    /* of the objects */
    const char *parallax; /* nullptr, or how fast it scrolls, as a JSON number */
} TiledLayer;

typedef struct {
    uint32_t width;
    uint32_t height;
    const uint8_t *background; /* red, green, blue */
    TiledTileset tileset;      /* left out if it has no tiles */
    json_t *properties;
    TiledLayer *layers;
    size_t layer_count;
    json_t *second_tileset; /* nullptr, or from tiled_picture_tileset; it is not consumed */
} TiledMap;

/* Its tileset is embedded, since Phaser reads no other. */
bool tiled_write_map(GString *out, const TiledMap *map, RetroarcError *error);
bool tiled_write_tileset(GString *out, const TiledTileset *tileset, RetroarcError *error);

/* A tileset whose tiles are each a picture of their own. In the map, its tile 0 is `first_tile`. */
json_t *tiled_picture_tileset(const char *name, int first_tile, json_t *tiles);
json_t *tiled_picture_tile(uint32_t id, const char *path, Rect size);

/* With `tile` not -1, the object shows that tile. Either way, give its top left corner. */
json_t *tiled_object(size_t id, const char *name, const char *type, int x, int y, int width,
                     int height, int tile, json_t *properties);

/* These append a property. Text that is nullptr or empty is left out. */
void tiled_add_int(json_t **properties, const char *name, json_int_t value);
void tiled_add_bool(json_t **properties, const char *name, bool value);
void tiled_add_text(json_t **properties, const char *name, const char *value);
void tiled_add_file(json_t **properties, const char *name, const char *path);
json_t *tiled_property(const char *name, const char *type, json_t *value);

#endif
