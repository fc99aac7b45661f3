#include "workers.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "core/tool_events.h"

static struct {
    void (*job)(const void *context, size_t i);
    const void *context;
    size_t count, next;
} round_of_jobs;

__thread bool is_worker;

static pthread_barrier_t everyone;
static pid_t pool_owner; // a child of fork() has no helpers, and must start its own

static void take_jobs(void) {
    size_t i = 0;
    while ((i = __atomic_fetch_add(&round_of_jobs.next, 1, __ATOMIC_RELAXED)) < round_of_jobs.count)
        round_of_jobs.job(round_of_jobs.context, i);
}

static void *help(void *starting) {
    is_worker = true;
    pthread_mutex_lock(starting);
    pthread_mutex_unlock(starting);
    for (;;) {
        pthread_barrier_wait(&everyone);
        take_jobs();
        pthread_barrier_wait(&everyone);
    }
    return NULL;
}

// The helpers wait for `starting` until it is known how many of them the system has allowed.
static void start_helpers(void) {
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    cpu_set_t cores;
    int wanted = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    pthread_mutex_lock(&starting);
    int threads = 1;
    for (pthread_t helper; threads < wanted; threads++)
        if (pthread_create(&helper, NULL, help, &starting) != 0) break;
    pthread_barrier_init(&everyone, NULL, (unsigned)threads);
    pthread_mutex_unlock(&starting);
    pool_owner = getpid();
}

void run_on_all_cores(void (*job)(const void *context, size_t i), const void *context,
                      size_t count) {
    if (checks_are_on || count < 2) {
        for (size_t i = 0; i < count; i++)
            job(context, i);
        return;
    }
    if (pool_owner != getpid()) start_helpers();
    round_of_jobs.job = job;
    round_of_jobs.context = context;
    round_of_jobs.count = count;
    round_of_jobs.next = 0;
    pthread_barrier_wait(&everyone);
    take_jobs();
    pthread_barrier_wait(&everyone);
}
