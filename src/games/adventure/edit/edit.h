/* Puts edits into the model of a DTA or DAW. */
#ifndef GAMES_ADVENTURE_EDIT_EDIT_H
#define GAMES_ADVENTURE_EDIT_EDIT_H

#include "edit/job.h"
#include "formats/json.h"
#include "games/adventure/model/model.h"
#include "games/adventure/model/zone.h"

extern const Packer ADVENTURE_PACKER;

/* A job's state. */
typedef struct {
    Model *model;
    /* Hotspots whose `enabled` the game will not follow. They share one message. */
    size_t switched;
    const char *first_switched;
} Editor;

void pack_texts(EditJob *job, const Edit *edit);
void pack_map(EditJob *job, const Edit *edit);

typedef struct {
    Reader *reader; /* its error gets the cause of a refusal */
    Editor *editor;
    const ZoneRecord *record;
    Zone *zone; /* the model's */
    const json_t *map;
} EditedMap;

/* Is false, like FAIL. */
#define REFUSE(edited, ...) FAIL((edited)->reader->error, EINVAL, __VA_ARGS__)

/* Takes a map's layer of hotspots or of monsters, and renumbers them in the zone's script. */
void pack_objects(EditJob *job, const char *path, const EditedMap *edited, const json_t *layer,
                  bool are_hotspots);
/*
 * `source` is the place in the zone of what the object is, or is a copy of, or else -1. All that
 * the object does not change is taken from there.
 */
bool object_read_hotspot(const EditedMap *edited, const json_t *object, int source, void *hotspot);
bool object_read_monster(const EditedMap *edited, const json_t *object, int source, void *monster);

#endif
