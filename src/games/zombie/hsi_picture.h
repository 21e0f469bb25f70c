#ifndef GAMES_ZOMBIE_HSI_PICTURE_H
#define GAMES_ZOMBIE_HSI_PICTURE_H

#include "formats/picture.h"
#include "games/zombie/hsi.h"

Picture hsi_picture(const Hsi *hsi);

#endif
