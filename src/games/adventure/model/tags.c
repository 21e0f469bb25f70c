#include "games/adventure/model/tags.h"

#include "base/cursor.h"

#include <glib.h>
#include <string.h>

static const char *const NAMES[TAG_COUNT] = {
    "VERS", "STUP", "SNDS", "TILE", "ZONE", "ZAUX", "ZAX2", "ZAX3", "ZAX4", "HTSP", "ACTN",
    "PUZ2", "CHAR", "CHWP", "CAUX", "TNAM", "ZNAM", "PNAM", "ANAM", "TGEN", "ENDF",
};

const char *tag_name(Tag tag)
{
    return NAMES[tag];
}

Tag tag_find(const void *letters)
{
    Tag tag = 0;
    while (tag < TAG_COUNT && memcmp(NAMES[tag], letters, TAG_SIZE) != 0)
        tag++;
    return tag;
}

bool tag_is_required(Dialect dialect, Tag tag)
{
    const bool only_in_daw =
        (tag >= TAG_ZAUX && tag <= TAG_ACTN) || (tag >= TAG_ZNAM && tag <= TAG_ANAM);
    return tag != TAG_TGEN && (dialect == DIALECT_DAW || !only_in_daw);
}

size_t tag_distance(const void *a, const void *b)
{
    return bytes_distance(a, b, TAG_SIZE);
}

bool tag_is_printable(const uint8_t *letters)
{
    return g_ascii_isprint(letters[0]) && g_ascii_isprint(letters[1]) &&
           g_ascii_isprint(letters[2]) && g_ascii_isprint(letters[3]);
}
