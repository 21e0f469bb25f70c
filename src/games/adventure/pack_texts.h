#ifndef GAMES_ADVENTURE_PACK_TEXTS_H
#define GAMES_ADVENTURE_PACK_TEXTS_H

#include "games/adventure/game.h"
#include "vfs/packing_job.h"

/* Splices in the translations of a PO file. */
void pack_texts(PackingJob *job, const Game *game, const Edit *edit);

#endif
