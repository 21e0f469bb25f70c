/* The games. A new one is a folder beside this file that defines a Format, and a line here. */
#include "vfs/format.h"

/* In the order in which a file is offered to them. */
#define GAMES(GAME)                                                                                \
    GAME(ADVENTURE_FORMAT)                                                                         \
    GAME(SAVE_FORMAT)                                                                              \
    GAME(HARRY_FORMAT)                                                                             \
    GAME(ZOMBIE_FORMAT)

#define DECLARE(format) extern const Format format;
#define LIST(format) &(format),

GAMES(DECLARE)

static const Format *const FORMATS[] = {GAMES(LIST) nullptr};

Retroarc *retroarc_open(const char *path, const RetroarcOptions *options, RetroarcError *error)
{
    return tree_open(path, options, FORMATS, error);
}

char *retroarc_formats(const char *separator)
{
    return format_list(FORMATS, separator);
}
