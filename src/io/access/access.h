/* Who may read a part of the tree: nobody who could not read, directly, what it is made from. */
#ifndef IO_ACCESS_ACCESS_H
#define IO_ACCESS_ACCESS_H

#include "io/access/route.h"

typedef struct {
    uid_t owner;
    gid_t group;
    mode_t mask; /* the permission bits that may be granted */
    struct timespec modified;
} Access;

typedef struct {
    Access end;   /* for those who have got to it */
    Access whole; /* for those who have got only to where the route starts */
} RouteAccess;

/*
 * `shared` says that other users will see the tree. `device` is that of the route's start, or 0 if
 * it is not known that the modes on that disk mean what they say.
 */
RouteAccess access_along(const Route *route, bool shared, dev_t device);

/* For what is made from two files. The time is that of the first. */
Access access_to_both(Access first, Access second);

/* What one step of a route demands of a reader. */
typedef struct {
    Access access; /* by its mode */
    mode_t needed; /* see confirm_needs */
    char *list;    /* its access list as text, if that keeps anyone out; or nullptr */
    struct stat status;
} Gate;

/* Free its `list`. */
Gate access_gate(const RouteStep *step, mode_t needed);
/* Whether the step is still as it was when `gate` was made of it. */
bool access_gate_is_unchanged(const Gate *gate, const RouteStep *step);
/* Whether all who get through `passed` are sure to get through `gate`. */
bool access_gate_follows(const Gate *gate, const Gate *passed);
/* For a file to which no route is known. */
Access access_for_us_alone(const struct stat *status);

/* Whether all of `audience` may read it, as far as that is plain to see. */
bool access_is_as_public(Access access, Access audience);

static inline bool access_is_open(Access access)
{
    return access.mask == ACCESSPERMS;
}

#endif
