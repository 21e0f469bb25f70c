#ifndef GAMES_ADVENTURE_EDIT_PACK_TEXTS_H
#define GAMES_ADVENTURE_EDIT_PACK_TEXTS_H

#include "edit/job.h"
#include "games/adventure/model/game.h"

/* Splices in the translations of a PO file. */
void pack_texts(EditJob *job, const Game *game, const Edit *edit);

#endif
