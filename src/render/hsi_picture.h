#ifndef RENDER_HSI_PICTURE_H
#define RENDER_HSI_PICTURE_H

#include "formats/hsi.h"
#include "render/picture.h"

Picture hsi_picture(const Hsi *hsi);

#endif
