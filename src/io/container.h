/* Something that lists members by name and opens each: a folder on disk, or one inside a zip. */
#ifndef IO_CONTAINER_H
#define IO_CONTAINER_H

#include "base/problems.h"
#include "io/access/access.h"
#include "io/source.h"

#include <pthread.h>

typedef struct Container Container;

typedef struct {
    Source *source;     /* nullptr for a folder */
    Container *folder;  /* its contents, if it is a folder or has been opened as one */
    RouteAccess access; /* as it was found; what the tree shows must come from member_access */
    bool is_link;
    bool stays_a_file; /* it has been tried as a package */
    Container *holder; /* nullptr for a file that the user named */
    const char *name;
    atomic_bool is_settled;
} Member;

typedef struct {
    /* Appends the names, in strcmp order. They are any bytes, and can repeat. */
    bool (*list)(Container *container, GPtrArray *names, RetroarcError *error);
    bool (*open)(Container *container, size_t index, Member *member, RetroarcError *error);
    void (*clear)(Container *container);
    /* If not nullptr, tells without a listing. */
    bool (*is_empty)(Container *container);
    /* If not nullptr, brings the member's access up to date. */
    void (*settle)(Container *container, const char *name, Member *member);
} ContainerKind;

/* Each kind's own struct starts with this. Any thread may use a container. */
struct Container {
    const ContainerKind *kind;
    char *path;           /* for messages */
    const Source *source; /* if it is a package's top folder */
    bool is_on_disk;
    Problems *problems; /* with its list of members; constant once it is listed */

    pthread_mutex_t lock; /* over the rest, which is filled in on first use */
    GPtrArray *names;
    Member **members;
    GTree *by_name;
};

/* Zeroed room for a kind's struct, with the common part filled in. */
void *container_new(const ContainerKind *kind, size_t struct_size, const char *path);
void container_free(Container *container);

const GPtrArray *container_names(Container *container, RetroarcError *error);
bool container_is_empty(Container *container);

/*
 * The member with the name at `index`; it lives as long as the container. The error's code is
 * EMEDIUMTYPE for one that is left out: a special file, or a link that leads nowhere or in a
 * circle.
 */
Member *container_member(Container *container, size_t index, RetroarcError *error);

/* Who may be shown the member. The first call settles that for good, so it should come late. */
Access member_access(Member *member);
/* By name, in any letter case. The error's code is ENOENT, unless a read failed. */
Member *container_find(Container *container, const char *name, RetroarcError *error);

#endif
