#ifndef GAMES_ADVENTURE_PACK_OBJECTS_H
#define GAMES_ADVENTURE_PACK_OBJECTS_H

#include "games/adventure/object_reader.h"
#include "vfs/packing_job.h"

/* Splices in a map's layer of hotspots or of monsters, and renumbers them in the zone's script. */
void pack_objects(PackingJob *job, const char *path, const EditedMap *edited, const json_t *layer,
                  bool are_hotspots);

#endif
