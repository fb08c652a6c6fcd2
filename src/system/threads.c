#include "system/threads.h"

#include <math.h>
#include <time.h>

#include "system/machine.h"

bool talus_thread_start(talus_thread *thread, void *(*run)(void *state), void *state)
{
    return pthread_create(thread, NULL, run, state) == 0;
}

void talus_thread_join(talus_thread thread)
{
    pthread_join(thread, NULL);
}

void talus_mutex_init(talus_mutex *mutex)
{
    pthread_mutex_init(mutex, NULL);
}

void talus_mutex_clear(talus_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

void talus_mutex_lock(talus_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void talus_mutex_unlock(talus_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void talus_condition_init(talus_condition *condition)
{
    pthread_cond_init(condition, NULL);
}

void talus_condition_clear(talus_condition *condition)
{
    pthread_cond_destroy(condition);
}

void talus_condition_wake_one(talus_condition *condition)
{
    pthread_cond_signal(condition);
}

void talus_condition_wake_all(talus_condition *condition)
{
    pthread_cond_broadcast(condition);
}

void talus_condition_wait(talus_condition *condition, talus_mutex *held)
{
    pthread_cond_wait(condition, held);
}

static struct timespec after(struct timespec start, double seconds)
{
    const double total = (double)start.tv_nsec * 1e-9 + seconds;
    return (struct timespec){.tv_sec = start.tv_sec + (time_t)total,
                             .tv_nsec = (int)(fmod(total, 1) * 1e9)};
}

bool talus_condition_wait_until(talus_condition *condition, talus_mutex *held,
                                double deadline)
{
    const double left = deadline - talus_machine_seconds();
    if (left > 0) {
        /* The calendar's clock is the only one that every platform can wait on. */
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        const struct timespec end = after(now, left);
        pthread_cond_timedwait(condition, held, &end);
    }
    return talus_machine_seconds() < deadline;
}

void talus_sleep(double seconds)
{
    const struct timespec length = after((struct timespec){0}, seconds);
    nanosleep(&length, NULL);
}
