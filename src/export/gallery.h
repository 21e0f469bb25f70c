/* index.html: gallery.html with a list of what to show. */
#ifndef EXPORT_GALLERY_H
#define EXPORT_GALLERY_H

#include "export/picture.h"

typedef enum { GALLERY_PICTURE, GALLERY_SOUND, GALLERY_ARCHIVE } GalleryRole;

typedef struct {
    GalleryRole role;
    const char *folder; /* "" or "sprites/FACES/" */
    const char *name;
    const Picture *picture;
} GalleryItem;

/* `items` holds GalleryItem. */
bool gallery_write(GString *out, const char *title, const GArray *items, RetroarcError *error);

#endif
