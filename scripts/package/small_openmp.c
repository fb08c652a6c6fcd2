/*
 * As much of GCC's OpenMP library as src/base calls, for the self-contained libtalus.so.
 * The real one can be linked statically only into a program.
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_THREADS = 256
};

typedef struct {
    void (*run)(void *state);
    void *state;
    pthread_mutex_t gate; /* held until the size is known */
    int size;
} team;

typedef struct {
    team *team;
    int number;
    pthread_t thread;
} member;

static _Thread_local const member *self;

static void *take_part(void *state)
{
    const member *outer = self;
    self = state;
    pthread_mutex_lock(&self->team->gate);
    pthread_mutex_unlock(&self->team->gate);
    self->team->run(self->team->state);
    self = outer;
    return NULL;
}

void GOMP_parallel(void (*run)(void *state), void *state, unsigned wanted, unsigned flags)
{
    (void)flags;
    const unsigned most = self && self->team->size > 1 ? 1 : MOST_THREADS;
    team all = {run, state, PTHREAD_MUTEX_INITIALIZER, 1};
    member members[MOST_THREADS] = {{.team = &all}};
    pthread_mutex_lock(&all.gate);
    for (; (unsigned)all.size < wanted && (unsigned)all.size < most; all.size++) {
        member *next = &members[all.size];
        *next = (member){.team = &all, .number = all.size};
        if (pthread_create(&next->thread, NULL, take_part, next) != 0) {
            break;
        }
    }
    pthread_mutex_unlock(&all.gate);
    take_part(&members[0]);
    for (int i = 1; i < all.size; i++) {
        pthread_join(members[i].thread, NULL);
    }
}

int omp_get_thread_num(void)
{
    return self ? self->number : 0;
}

int omp_get_num_threads(void)
{
    return self ? self->team->size : 1;
}

int omp_get_max_threads(void)
{
    const char *asked = getenv("OMP_NUM_THREADS");
    if (asked && atoi(asked) > 0) {
        return atoi(asked);
    }
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/* An omp_lock_t has the size of an int. */

void omp_init_lock(atomic_int *lock)
{
    *lock = 0;
}

void omp_destroy_lock(atomic_int *lock)
{
    (void)lock;
}

void omp_set_lock(atomic_int *lock)
{
    while (atomic_exchange(lock, 1)) {
        sched_yield();
    }
}

void omp_unset_lock(atomic_int *lock)
{
    *lock = 0;
}
