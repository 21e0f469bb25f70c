/* A zip, a disc image or the like, as a container with folders in it. */
#ifndef IO_PACKAGES_PACKAGE_FOLDER_H
#define IO_PACKAGES_PACKAGE_FOLDER_H

#include "io/container.h"
#include "io/packages/package.h"

/*
 * Opens the file as its top folder, whose members get `access` but keep their own times. The
 * error's code is EMEDIUMTYPE if it is no package.
 */
Container *package_folder_open(Source *source, Access access, Store *store, RetroarcError *error);

/*
 * The same for a member of a folder, unless nothing in it passes `test` or is a package. One that
 * must be unpacked to tell is not opened until it is listed. If that fails, it holds just the file.
 */
Container *package_folder_open_if(Member *member, NameTest *test, const void *context, Store *store,
                                  RetroarcError *error);

#endif
