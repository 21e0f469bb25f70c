#ifndef GAMES_ZOMBIE_PACKER_H
#define GAMES_ZOMBIE_PACKER_H

#include "edit/job.h"

/* Takes raw entries, replaced or added, pictures, and sprites' frames. */
extern const Packer ZOMBIE_PACKER;

#endif
