/* Puts edits into the model of a DTA or DAW. */
#ifndef GAMES_ADVENTURE_EDIT_EDIT_H
#define GAMES_ADVENTURE_EDIT_EDIT_H

#include "edit/job.h"
#include "formats/json.h"
#include "games/adventure/model/model.h"
#include "games/adventure/model/zone.h"

extern const Packer ADVENTURE_PACKER;

/* Where a map has put a zone's hotspots or monsters. Scripts are brought up to date at the end. */
typedef struct {
    uint16_t zone;
    ArgumentKind kind;
    char *path;
    size_t count; /* in the original */
    size_t kept;
    size_t added;
    int *places; /* for each of the original's, or -1 if it is removed */
} Renumbering;

/* A job's state. */
typedef struct {
    Model *model;
    Model *base; /* the original, which edits are compared with */
    GArray *renumberings;
    /* Hotspots whose `enabled` the game will not follow. They share one message. */
    size_t switched;
    char *first_switched;
} Editor;

/* The record, which is added if the game lacks it. nullptr if the number is out of range. */
void *editor_record(const Editor *editor, Family family, json_int_t id, RetroarcError *error);

void pack_texts(EditJob *job, const Edit *edit);
/* False if the file is no table. */
bool pack_table(EditJob *job, const Edit *edit);
void pack_map(EditJob *job, const Edit *edit, uint32_t zone);
void pack_script(EditJob *job, const Edit *edit, uint32_t id);
void pack_renumbering(EditJob *job, const Renumbering *renumbering);

/* Refuses what the game could not play, unless the original has the same fault. */
void rules_check(EditJob *job);
/* The model's faults, for a job's `slips`. */
json_t *rules_list_slips(const Model *model);

bool adventure_diff(DiffJob *job, RetroarcError *error);

/* Whether an exported text is still the game's, even if an earlier release took it for Western. */
bool text_is_unedited(const Game *game, const char *text, const char *original);

typedef struct {
    Reader *reader; /* its error gets the cause of a refusal */
    Editor *editor;
    uint16_t id;
    Zone *zone; /* the model's */
    const json_t *map;
    bool is_exact;
} EditedMap;

/* Is false, like FAIL. */
#define REFUSE(edited, ...) FAIL((edited)->reader->error, EINVAL, __VA_ARGS__)

/* Takes the map's own properties. `has_changed` is set if any differs. */
bool pack_properties(const EditedMap *edited, bool *has_changed);
/* Takes a map's layer of hotspots or of monsters. */
void pack_objects(EditJob *job, const char *path, const EditedMap *edited, const json_t *layer,
                  bool are_hotspots);
/*
 * `source` is the place in the zone of what the object is, or is a copy of, or else -1. All that
 * the object does not change is taken from there.
 */
bool object_read_hotspot(const EditedMap *edited, const json_t *object, int source, void *out);
bool object_read_monster(const EditedMap *edited, const json_t *object, int source, void *out);

#endif
