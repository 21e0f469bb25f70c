/* Writing to files and pipes, in a way that a signal can stop cleanly. */
#ifndef APP_CLI_OUTPUT_H
#define APP_CLI_OUTPUT_H

#include "base/digest.h"
#include "base/error.h"

/*
 * Writes a file of the tree to a descriptor, which errors call `path`. Stops on a signal. If the
 * tree is what fails, the error's code is EBADMSG for damage and otherwise EIO. `digester` may be
 * nullptr.
 */
bool output_file(RetroarcNode *file, int descriptor, const char *path, Digester *digester,
                 RetroarcError *error);

bool output_bytes(const uint8_t *bytes, size_t size, int descriptor, const char *path,
                  RetroarcError *error);

/* Makes the signals that would end the program set a flag, so that it can tidy up first. */
void output_catch_signals(void);
/* The signal that was caught, or 0. */
int output_interruption(void);
/* Ends the program by that signal, if there was one. */
void output_raise_interruption(void);

#endif
