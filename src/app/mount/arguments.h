/* The command line, as people and mount(8) write it. */
#ifndef APP_MOUNT_ARGUMENTS_H
#define APP_MOUNT_ARGUMENTS_H

#include "base/error.h"

/* What the uid=, gid= and umask= options change in every file's attributes. */
typedef struct {
    uid_t owner; /* -1 to keep the archive's */
    gid_t group;
    mode_t umask;
} Overrides;

typedef struct {
    const char *source;
    const char *mount_point;
    const char *mount_namespace; /* may be nullptr */
    bool answered;               /* by --help or --version */
    bool foreground;
    bool fake;
    bool verbose;
    bool remount;
    bool nofail; /* an archive that is absent is no error */
    bool remove_mount_point;
    bool allow_other;
    bool allow_root;
    Overrides overrides;
    RetroarcOptions tree;
    GPtrArray *options;      /* owns the text of the -o options */
    GPtrArray *fuse_options; /* those to pass on */
} Arguments;

/* Call arguments_clear afterwards, also on failure. */
bool arguments_parse(int argc, char **argv, Arguments *arguments, RetroarcError *error);
void arguments_clear(Arguments *arguments);

/* Gives both real paths, to free, if the one can be mounted on the other. */
bool mount_point_resolve(const Arguments *arguments, char **source, char **mount_point,
                         RetroarcError *error);

/* Reports what may be why libfuse could not mount on this real path. */
void mount_point_explain_refusal(const char *mount_point);

#endif
