/* Hotspots, monsters and a zone's own fields, as Tiled objects and properties. */
#ifndef GAMES_ADVENTURE_MAP_OBJECTS_H
#define GAMES_ADVENTURE_MAP_OBJECTS_H

#include "export/json.h"
#include "games/adventure/zone.h"

/* Each returns an array. Object ids count from 1 through the hotspots, then the monsters. */
json_t *tiled_hotspots(Reader *reader, const Zone *zone);
json_t *tiled_monsters(Reader *reader, const Zone *zone);
json_t *tiled_zone_properties(Reader *reader, const ZoneRecord *record, const Zone *zone);

/* Consumes `value`. */
json_t *tiled_property(const char *name, const char *type, json_t *value);

#endif
