#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*work)(size_t index, void *context);
    void *context;
} Loop;

size_t parallel_cores(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return PARALLEL_MAX_THREADS; /* more cores than a cpu_set_t holds */
    return MIN((size_t)CPU_COUNT(&allowed), PARALLEL_MAX_THREADS);
}

static void *run_loop(void *argument)
{
    Loop *loop = argument;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->work(index, loop->context);
    return nullptr;
}

void parallel_for(size_t count, void (*work)(size_t index, void *context), void *context)
{
    Loop loop = {.count = count, .work = work, .context = context};
    pthread_t helpers[PARALLEL_MAX_THREADS];
    size_t threads = count > 1 ? MIN(count, parallel_cores()) : 1;
    size_t started = 0;
    while (started + 1 < threads &&
           pthread_create(&helpers[started], nullptr, run_loop, &loop) == 0)
        started++;
    run_loop(&loop);
    while (started > 0)
        pthread_join(helpers[--started], nullptr);
}
