/* Asks the kernel whether someone can follow a route and read what it ends at. Needs root. */
#ifndef IO_ACCESS_CONFIRM_H
#define IO_ACCESS_CONFIRM_H

#include "io/access/route.h"

typedef struct {
    uid_t user;
    gid_t group; /* 0 if it is not known */
} Person;

/* What a reader needs at a step, as the bits S_IROTH and S_IXOTH. */
mode_t confirm_needs(const Route *route, size_t step);

/* For a process with this user, this group and no other. */
bool confirm_as(const Route *route, uid_t user, gid_t group);

/*
 * With the groups of the user's account. If there is none, and `person` has no group either, the
 * answer must be yes whichever of `possible_groups` (id_t) they are in.
 */
bool confirm_reader(const Route *route, Person person, const GArray *possible_groups);

#endif
