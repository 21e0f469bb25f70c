#ifndef FORMATS_ADVENTURE_RELEASES_H
#define FORMATS_ADVENTURE_RELEASES_H

#include "formats/adventure/game.h"

#define DEFAULT_ENCODING "CP1252"

/* By the CRC32 of the whole file, since nothing in it names its language. NULL if unknown. */
const Release *release_identify(const Source *source);

#endif
