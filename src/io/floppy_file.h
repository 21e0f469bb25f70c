/*
 * A file as it is on an installation floppy: packed by Microsoft's COMPRESS (SZDD or KWAJ), with
 * `_` for the last letter of its name.
 */
#ifndef IO_FLOPPY_FILE_H
#define IO_FLOPPY_FILE_H

#include "io/store.h"

bool floppy_file_identify(const uint8_t head[SOURCE_HEAD_SIZE]);

/* "README.TX_" for "README.TXT". Free it. */
char *floppy_name_of(const char *name);

/*
 * What `packed`, which must outlive it, stands for. That is expanded when it is first read. The
 * error's code is EMEDIUMTYPE if it is no such file.
 */
Source *floppy_file_open(const Source *packed, Store *store, RetroarcError *error);
bool floppy_file_is_expanded(const Source *source);

#endif
