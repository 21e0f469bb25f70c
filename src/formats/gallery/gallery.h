/* index.html: the page in gallery/, with what it is to show. */
#ifndef FORMATS_GALLERY_GALLERY_H
#define FORMATS_GALLERY_GALLERY_H

#include "base/problems.h"

#include <jansson.h>

typedef struct {
    const char *title;
    const char *game;   /* may be NULL */
    const char *script; /* the game's own JavaScript; may be NULL */
    bool has_folder;    /* with a page of its own, one level up */
    const Problems *problems;
    const char *files; /* JSON: for each its path and, for a picture, its width and height */
    json_t *sounds;    /* consumed: the paths of sounds whose names do not say so */
} Gallery;

bool gallery_write(GString *out, const Gallery *gallery, RetroarcError *error);

#endif
