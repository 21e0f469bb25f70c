/* index.html: the page in gallery/, with what it is to show. */
#ifndef FORMATS_GALLERY_GALLERY_H
#define FORMATS_GALLERY_GALLERY_H

#include "base/problems.h"

#include <jansson.h>

typedef struct {
    json_t *about; /* consumed: an object, whose members main.js describes */
    const Problems *problems;
    const char *files;  /* JSON */
    const char *script; /* the game's own JavaScript; may be nullptr */
} Gallery;

bool gallery_write(GString *out, const Gallery *gallery, RetroarcError *error);

#endif
