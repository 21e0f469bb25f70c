/* An order in which a saved game's tasks can be played, found by playing them through. */
#ifndef GAMES_ADVENTURE_SAVE_ROUTE_H
#define GAMES_ADVENTURE_SAVE_ROUTE_H

#include "games/adventure/save/save.h"

typedef enum {
    TASK_DONE,
    TASK_TO_DO,
    TASK_OUT_OF_REACH, /* as far as the save tells */
    TASK_OPTIONAL,     /* it gives what nothing needs */
} TaskState;

/* All that there is to do in one sector. */
typedef struct {
    const Sector *sector;
    TaskState state;
    bool is_done;
} Task;

/* Of Task, in the order of TaskState, and then in the order of play. */
GArray *route_plan(const Save *save);

/* These give nullptr if there is none. */
const Sector *route_town(const Save *save);
const Sector *route_giver(const Save *save, uint16_t tile);
const Sector *route_other_end(const Save *save, const Sector *journey);

bool hero_holds(const Hero *hero, uint16_t tile);

#endif
