#include "io/access/confirm.h"

#include <fcntl.h>
#include <grp.h>
#include <pthread.h>
#include <pwd.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_GROUPS = 1024, NO_GROUP = 65534 };

typedef struct {
    const Route *route;
    uid_t user;
    const gid_t *groups; /* the first is the main one */
    int group_count;
    bool confirmed;
} Question;

mode_t confirm_needs(const Route *route, size_t step)
{
    if (step + 1 < route->len)
        return S_IXOTH;
    return S_ISDIR(route_end(route)->status.st_mode) ? S_IROTH | S_IXOTH : S_IROTH;
}

/* Raw system calls change this thread alone, where glibc's wrappers would change every thread. */
static void *ask_as_user(void *argument)
{
    Question *question = argument;
    const gid_t group = question->groups[0];
    const uid_t user = question->user;
    question->confirmed = syscall(SYS_setgroups, question->group_count, question->groups) == 0 &&
                          syscall(SYS_setresgid, group, group, group) == 0 &&
                          syscall(SYS_setresuid, user, user, user) == 0;
    static_assert(R_OK == S_IROTH && X_OK == S_IXOTH, "the bits are passed on as they are");
    for (size_t i = 0; i < question->route->len && question->confirmed; i++)
        question->confirmed = faccessat(route_step(question->route, i)->descriptor, "",
                                        (int)confirm_needs(question->route, i), AT_EMPTY_PATH) == 0;
    return nullptr;
}

static bool ask(Question question)
{
    pthread_t thread;
    return pthread_create(&thread, nullptr, ask_as_user, &question) == 0 &&
           pthread_join(thread, nullptr) == 0 && question.confirmed;
}

bool confirm_as(const Route *route, uid_t user, gid_t group)
{
    return ask((Question){route, user, &group, .group_count = 1});
}

bool confirm_reader(const Route *route, Person person, const GArray *possible_groups)
{
    char strings[16384];
    struct passwd account;
    struct passwd *found = nullptr;
    if (getpwuid_r(person.user, &account, strings, sizeof strings, &found) == 0 &&
        found != nullptr) {
        gid_t groups[MOST_GROUPS];
        int count = MOST_GROUPS;
        const gid_t main_group = person.group != 0 ? person.group : account.pw_gid;
        return getgrouplist(account.pw_name, main_group, groups, &count) > 0 &&
               ask((Question){route, person.user, groups, .group_count = count});
    }
    if (person.group != 0)
        return confirm_as(route, person.user, person.group);
    bool confirmed = confirm_as(route, person.user, NO_GROUP);
    for (size_t i = 0; i < possible_groups->len && confirmed; i++)
        confirmed = confirm_as(route, person.user, g_array_index(possible_groups, id_t, i));
    return confirmed;
}
