/* Keeps the threads of base/jobs.h out of each other's way. */
#ifndef TALUS_BASE_LOCK_H
#define TALUS_BASE_LOCK_H

#ifdef _OPENMP
#include <omp.h>
typedef omp_lock_t talus_lock;
#define talus_lock_init omp_init_lock
#define talus_lock_clear omp_destroy_lock
#define talus_lock_take omp_set_lock
#define talus_lock_release omp_unset_lock
#else
typedef char talus_lock;
#define talus_lock_init(lock) ((void)(lock))
#define talus_lock_clear(lock) ((void)(lock))
#define talus_lock_take(lock) ((void)(lock))
#define talus_lock_release(lock) ((void)(lock))
#endif

#endif
