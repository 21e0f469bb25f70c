/* A zip, a 7z file or a disc image, as a container with folders in it. */
#ifndef IO_PACKAGES_PACKAGE_FOLDER_H
#define IO_PACKAGES_PACKAGE_FOLDER_H

#include "io/container.h"
#include "io/packages/store.h"

/* Whether a file of this name is usually such a package; a program seldom is. */
bool package_suggested_by(const char *file_name);

/*
 * Opens the file as its top folder, whose members get `access` but keep their own times. The
 * error's code is EMEDIUMTYPE if it is no package.
 */
Container *package_folder_open(Source *source, Access access, Store *store, RetroarcError *error);

#endif
