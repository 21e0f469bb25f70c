#ifndef GAMES_ADVENTURE_EDIT_PACK_OBJECTS_H
#define GAMES_ADVENTURE_EDIT_PACK_OBJECTS_H

#include "edit/job.h"
#include "games/adventure/edit/object_reader.h"

/* Splices in a map's layer of hotspots or of monsters, and renumbers them in the zone's script. */
void pack_objects(EditJob *job, const char *path, const EditedMap *edited, const json_t *layer,
                  bool are_hotspots);

#endif
