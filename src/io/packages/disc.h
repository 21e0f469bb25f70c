/* CD images: the data inside their sectors, and the ISO 9660 filesystem in that. */
#ifndef IO_PACKAGES_DISC_H
#define IO_PACKAGES_DISC_H

#include "base/problems.h"
#include "io/packages/pass.h"

/* The 2,048 bytes of each sector of `file`, which must outlive it. Reports damage before the
 * files. */
Source *disc_data_open(Source *file, Signature signature, Problems *problems);

/* `offset` is where the file lies in the data. Returns false to end the walk, with an error. */
typedef bool DiscVisitor(const MemberHeader *file, uint64_t offset, void *context,
                         RetroarcError *error);

/* A folder that cannot be read goes to `problems`, unless it is the top one. */
bool disc_walk(const Source *data, DiscVisitor *visit, void *context, Problems *problems,
               RetroarcError *error);

#endif
