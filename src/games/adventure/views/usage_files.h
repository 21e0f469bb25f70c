/* The files of data/ that come from the index of usage. */
#ifndef GAMES_ADVENTURE_VIEWS_USAGE_FILES_H
#define GAMES_ADVENTURE_VIEWS_USAGE_FILES_H

#include "games/adventure/model/reader.h"

bool usage_write_zones(GString *out, Reader *reader);
bool usage_write_uses(GString *out, Reader *reader);

#endif
