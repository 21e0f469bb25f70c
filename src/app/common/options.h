/* How both programs start, and the -o options that they share. */
#ifndef APP_COMMON_OPTIONS_H
#define APP_COMMON_OPTIONS_H

#include "base/error.h"

#include <stdio.h>

#define TREE_OPTIONS_HELP                                                                          \
    "  compress, nocompress  small PNGs, or larger ones that are quicker to make\n"                \
    "  palette=X             colours for whatever has none of its own: a picture or level\n"       \
    "                        of the game, or a .gpl or .RAW file\n"                                \
    "  encoding=NAME         the code page of a game's text, such as cp1251\n"                     \
    "  game=FILE             the data file that saved games belong to, or its download\n"          \
    "  cache=SIZE            bound on the finished files kept in memory (default 16M)\n"

typedef enum { OPTION_TAKEN, OPTION_UNKNOWN, OPTION_INVALID } OptionResult;

/* Writes the part of a help text that says what FILE can be. */
void print_formats_help(FILE *stream);

/* Appends the parts of a comma-separated list. A backslash or double quotes protect a comma. */
void options_split(const char *list, GPtrArray *options);

/* What follows "key=", or nullptr for another option. */
const char *option_value(const char *option, const char *key);

/* `tree` then points into `option`. */
OptionResult option_apply(const char *option, RetroarcOptions *tree, RetroarcError *error);

/* The first call of each program's main. */
void process_prepare(void);

#endif
