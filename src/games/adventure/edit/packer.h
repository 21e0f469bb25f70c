#ifndef GAMES_ADVENTURE_EDIT_PACKER_H
#define GAMES_ADVENTURE_EDIT_PACKER_H

#include "edit/job.h"

/* Takes tiles under any of their names, the startup picture, maps and PO files. */
extern const Packer ADVENTURE_PACKER;

#endif
