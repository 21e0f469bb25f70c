/* Hotspots, monsters and a zone's own fields, as Tiled objects and properties. */
#ifndef GAMES_ADVENTURE_VIEWS_MAP_OBJECTS_H
#define GAMES_ADVENTURE_VIEWS_MAP_OBJECTS_H

#include "formats/json.h"
#include "games/adventure/model/zone.h"

/* A monster's `loot` property, if it drops the zone's reward. */
#define LOOT_IS_REWARD "reward item"

/* Each returns an array. Object ids count from 1 through the hotspots, then the monsters. */
json_t *map_hotspots(Reader *reader, const ZoneRecord *record, const Zone *zone);
json_t *map_monsters(Reader *reader, const Zone *zone);
json_t *map_zone_properties(Reader *reader, const ZoneRecord *record, const Zone *zone);

/* "1,2 3,4 5,6 7,8", or "" if they are not used. Free it. */
char *monster_waypoints(const Monster *monster);

/* The tile that the game shows for a character to begin with, or -1. */
int character_first_tile(Reader *reader, int id);

#endif
