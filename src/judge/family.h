/* The descendants of a process, as Linux's /proc shows them. */
#ifndef TALUS_JUDGE_FAMILY_H
#define TALUS_JUDGE_FAMILY_H

#include <sys/types.h>
#include <talus/base.h>

typedef struct {
    unsigned processes;
    double seconds; /* with those of the children that they have waited for */
    uint64_t memory;
    bool is_awake; /* some thread is running, ready to run, or waiting for a disk */
} talus_family_usage;

/* Whether /proc is there, and numbers processes as this one does. */
bool talus_family_is_visible(void);

/* Those of `ancestor`, which is not counted itself. */
talus_family_usage talus_family_measure(pid_t ancestor);

/*
 * Kills `child` and any process group that it leads, but only if the kernel confirms that
 * it is a child of this process, not yet waited for. Until then its id cannot be reused.
 */
void talus_family_kill_child(pid_t child);

/* The same for every child. */
void talus_family_kill_children(void);

#endif
