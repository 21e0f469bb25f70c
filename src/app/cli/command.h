/* The commands of `retroarc`, and what each is given. */
#ifndef APP_CLI_COMMAND_H
#define APP_CLI_COMMAND_H

#include "base/error.h"

typedef enum {
    STATUS_INTACT,
    STATUS_DAMAGED,
    STATUS_DIFFERENT = STATUS_DAMAGED,
    STATUS_FAILED
} Status;

typedef struct {
    const char *file;
    char **operands; /* those after FILE, ending with nullptr */
    bool long_listing;
    bool recursive;
    bool force;
    bool dry_run;
    bool nearest;
    RetroarcOptions options; /* those of the tree */
    GPtrArray *option_lists; /* each -o as it was given */
    Retroarc *tree;          /* nullptr for the commands that mount */
} Invocation;

Status command_ls(const Invocation *invocation);
Status command_cat(const Invocation *invocation);
Status command_check(const Invocation *invocation);
Status command_extract(const Invocation *invocation);
Status command_pack(const Invocation *invocation);
Status command_diff(const Invocation *invocation);
Status command_mount(const Invocation *invocation);
Status command_unmount(const Invocation *invocation);
Status command_open(const Invocation *invocation);

/* Reports the error. */
Status command_fail(const RetroarcError *error);

#endif
