/* A set of frames that share a sheet: one creature's, or all of a game's tiles. */
#ifndef FORMATS_SHEETS_SPRITE_H
#define FORMATS_SHEETS_SPRITE_H

#include "formats/picture.h"

/* Where a sprite's colours come from. */
typedef struct {
    const Palette *palette; /* if nullptr, `load` gets it from `subject` */
    bool (*load)(const void *subject, Palette *palette, RetroarcError *error);
    const void *subject;
    const char *origin;
    const char *reason;
    const RetroarcError *failure; /* if not nullptr, a read error hides which colours are right */
} Colors;

/* For a sprite with no palette to be found. */
Colors colors_grey(void);
#define GREY_NOTE "no palette was found, so sprites are grey; name one with -o palette=FILE"

typedef struct {
    char *file_name;
    uint64_t pixel_offset;
    Rect place; /* on the sheet */
    bool transparent;
    uint32_t number;              /* by which its game knows it */
    const RetroarcError *failure; /* if not nullptr, a read error hides how it is drawn */
} Frame;

/* The part of a frame that counts in the game, by its edges. */
typedef struct {
    uint8_t left;
    uint8_t top;
    uint8_t right;
    uint8_t bottom;
} Box;

/* A run of a sprite's frames. */
typedef struct {
    char *name;
    GArray *frames; /* uint32_t: places in the sprite's frames, or NO_FRAME */
} Sequence;

constexpr uint32_t NO_FRAME = UINT32_MAX;

typedef struct {
    const Source *source;
    uint32_t id; /* by which its game knows it */
    Colors colors;
    GArray *frames;       /* Frame; all have pixels */
    Colors *frame_colors; /* nullptr, or each frame's own; the sheet is then in true colour */
    Box *boxes;           /* nullptr, or one for each frame */
    GArray *sequences;
    char *stem;                   /* of its folder, sheet and atlas */
    const RetroarcError *failure; /* if not nullptr, a read error hides which frames there are */
    uint32_t sheet_width;
    uint32_t sheet_height; /* 0 until it is laid out, and for a sheet past the limit */
} Sprite;

Sprite *sprite_new(const Source *source, Colors colors);
void sprite_free(void *pointer);

/* Takes `file_name`. */
Frame *sprite_add_frame(Sprite *sprite, char *file_name, uint64_t pixel_offset, uint32_t width,
                        uint32_t height, bool transparent);

static inline Frame *sprite_frame(const Sprite *sprite, size_t index)
{
    return &g_array_index(sprite->frames, Frame, index);
}

/* The place of the frame with this number, or NO_FRAME. The numbers must rise. */
uint32_t sprite_find_frame(const Sprite *sprite, uint32_t number);

/* Takes `name`, and returns the sequence's place. */
uint32_t sprite_add_sequence(Sprite *sprite, char *name, const uint32_t *frames, size_t count);

/* For a format that does not say which frames belong together: one sequence, "all". */
void sprite_add_whole_sequence(Sprite *sprite);

static inline const Sequence *sprite_sequence(const Sprite *sprite, size_t index)
{
    return &g_array_index(sprite->sequences, Sequence, index);
}

/* Draws frames of the sprite at their places, on a picture in which index 0 is transparent. */
bool sprite_draw(const Sprite *sprite, const Frame *frames, size_t count, const Picture *picture,
                 Canvas *canvas, RetroarcError *error);

Picture frame_picture(const Sprite *sprite, uint32_t index);
/* The sprite's sheet must have been laid out. */
Picture sheet_picture(const Sprite *sprite);

/* Those of a sheet, or of a frame that has its own. nullptr for any other picture. */
const Colors *picture_borrowed_colors(const Picture *picture);

typedef enum {
    ATLAS_ARRAY, /* for Phaser and Aseprite */
    ATLAS_HASH,  /* for PixiJS, whose names are global and so start with the sprite's */
} AtlasForm;

bool atlas_write(GString *out, const Sprite *sprite, AtlasForm form, RetroarcError *error);

/* Frames of any size, tallest first, a pixel apart. False if the sheet is past the limit. */
bool lay_out_in_rows(Sprite *sprite);

/* Frames of one size, in order and touching, as tile editors expect. */
bool lay_out_in_grid(Sprite *sprite, uint32_t columns);

/* The same, near square, since Tiled and graphics cards limit each side. */
bool lay_out_in_square(Sprite *sprite);

enum { ANIMATION_MOST_PARTS = 2 };

typedef struct {
    const Sprite *sprite;
    const char *name;
    uint16_t milliseconds; /* for each frame */
    size_t part_count;
    struct {
        uint32_t sequence; /* all are of one length, and their frames of one size */
        uint32_t x;
        uint32_t y;
    } parts[ANIMATION_MOST_PARTS];
} Animation;

/* `animation` must outlive the picture. */
Picture animation_picture(const Animation *animation);

#endif
