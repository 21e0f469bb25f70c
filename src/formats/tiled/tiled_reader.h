/* Reads a map as Tiled may have saved it. An error gives only the cause. */
#ifndef FORMATS_TILED_TILED_READER_H
#define FORMATS_TILED_TILED_READER_H

#include "formats/json.h"

/* A value of `properties`, or nullptr. */
const json_t *tiled_find_property(const json_t *owner, const char *name);

/* An object's or a tile's type, which some versions of Tiled call its class. Never nullptr. */
const char *tiled_type_of(const json_t *owner);

/*
 * *tile gets the id, or -1 for `gid` 0. The tile must be unflipped, and from a tileset whose
 * picture, file or name has this stem.
 */
bool tiled_read_tile(const json_t *map, const char *stem, json_int_t gid, int *tile,
                     RetroarcError *error);

/* What the map's own tileset says of the tile, or nullptr. */
const json_t *tiled_find_tile(const json_t *map, json_int_t gid);

/* Gives the object all that it takes from its template. False if that is none. */
bool tiled_apply_template(const json_t *map, json_t *object, const json_t *template);

/* Each cell's tile, as tiled_read_tile gives it, from any of Tiled's encodings. Free them. */
int *tiled_read_layer(const json_t *map, const json_t *layer, const char *stem, int tile_count,
                      RetroarcError *error);

typedef struct {
    double left;
    double top;
    double width;
    double height;
} TiledBox;

/*
 * Where the object is. A tileset that is a file of its own must have its contents put under the key
 * TILED_CONTENTS, since it says which corner places its objects.
 */
bool tiled_read_box(const json_t *map, const json_t *object, TiledBox *box, RetroarcError *error);
/* The cell in which its middle lies. */
bool tiled_read_cell_of(const json_t *map, const json_t *object, int side, int *x, int *y,
                        RetroarcError *error);
#define TILED_CONTENTS "contents"

#endif
