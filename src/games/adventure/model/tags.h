/* The four-letter tags that name a file's sections. */
#ifndef GAMES_ADVENTURE_MODEL_TAGS_H
#define GAMES_ADVENTURE_MODEL_TAGS_H

#include <stddef.h>
#include <stdint.h>

enum { TAG_SIZE = 4, SECTION_HEADER_SIZE = 8 };

typedef enum { DIALECT_DTA, DIALECT_DAW } Dialect;

/* In file order. */
/* clang-format off */
typedef enum {
    TAG_VERS, TAG_STUP, TAG_SNDS, TAG_TILE, TAG_ZONE, TAG_ZAUX, TAG_ZAX2, TAG_ZAX3, TAG_ZAX4,
    TAG_HTSP, TAG_ACTN, TAG_PUZ2, TAG_CHAR, TAG_CHWP, TAG_CAUX, TAG_TNAM, TAG_ZNAM, TAG_PNAM,
    TAG_ANAM, TAG_TGEN, TAG_ENDF, TAG_COUNT, TAG_UNKNOWN = TAG_COUNT,
} Tag;
/* clang-format on */

const char *tag_name(Tag tag);
Tag tag_find(const void *letters);

/* Whether every file of the dialect has the section. TGEN is in translations only. */
bool tag_is_required(Dialect dialect, Tag tag);

/* In how many bytes two tags differ. */
size_t tag_distance(const void *a, const void *b);
bool tag_is_printable(const uint8_t *letters);

#endif
