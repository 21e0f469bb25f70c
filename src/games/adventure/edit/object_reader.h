/* Reads a map's objects back as hotspots and monsters. */
#ifndef GAMES_ADVENTURE_EDIT_OBJECT_READER_H
#define GAMES_ADVENTURE_EDIT_OBJECT_READER_H

#include "formats/json.h"
#include "games/adventure/model/zone.h"

typedef struct {
    Reader *reader; /* its error gets the cause of a refusal */
    const ZoneRecord *record;
    const Zone *zone;
    const json_t *map;
    size_t *switched; /* counts the hotspots whose `enabled` is not what the game will make it */
} EditedMap;

/* Is false, like FAIL. */
#define REFUSE(edited, ...) FAIL((edited)->reader->error, EINVAL, __VA_ARGS__)

/*
 * Each appends the object's record. `source` is the place in the zone of what it is, or is a copy
 * of, or else -1; all that the object does not change is taken from there.
 */
bool object_read_hotspot(const EditedMap *edited, const json_t *object, int source, GString *out);
bool object_read_monster(const EditedMap *edited, const json_t *object, int source, GString *out);

#endif
