/* A raw CD image, whose 2,352-byte sectors each wrap 2,048 bytes of an ISO 9660 image. */
#ifndef IO_PACKAGES_CD_IMAGE_H
#define IO_PACKAGES_CD_IMAGE_H

#include "base/problems.h"
#include "io/source.h"

enum { CD_DATA_SIZE = 2048, CD_FIRST_DESCRIPTOR = 16 /* the sector that names the filesystem */ };

bool cd_image_identify(const uint8_t head[SOURCE_HEAD_SIZE]);

/* The ISO image inside `raw`, which must outlive it. `problems` gets damage before its files. */
Source *cd_image_open(Source *raw, Problems *problems);

#endif
