/*
 * Threads that wait on the world, as a server's do. Those that compute are base/jobs.h's.
 * Every platform that has threads has POSIX's, so one file serves them all.
 */
#ifndef TALUS_SYSTEM_THREADS_H
#define TALUS_SYSTEM_THREADS_H

#include <pthread.h>
#include <talus/base.h>

typedef pthread_t talus_thread;
typedef pthread_mutex_t talus_mutex;
typedef pthread_cond_t talus_condition;

TALUS_MUST_CHECK bool talus_thread_start(talus_thread *thread, void *(*run)(void *state),
                                         void *state);
void talus_thread_join(talus_thread thread);

void talus_mutex_init(talus_mutex *mutex);
void talus_mutex_clear(talus_mutex *mutex);
void talus_mutex_lock(talus_mutex *mutex);
void talus_mutex_unlock(talus_mutex *mutex);

void talus_condition_init(talus_condition *condition);
void talus_condition_clear(talus_condition *condition);
void talus_condition_wake_one(talus_condition *condition);
void talus_condition_wake_all(talus_condition *condition);

/* Either wait may end for no reason, so check again what was waited for. */
void talus_condition_wait(talus_condition *condition, talus_mutex *held);

/* False once talus_machine_seconds has reached `deadline`. */
bool talus_condition_wait_until(talus_condition *condition, talus_mutex *held,
                                double deadline);

void talus_sleep(double seconds);

#endif
