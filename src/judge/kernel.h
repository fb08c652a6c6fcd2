/* What the judge needs that only Linux has. Elsewhere it compiles, and declines to run.
 */
#ifndef TALUS_JUDGE_KERNEL_H
#define TALUS_JUDGE_KERNEL_H

#include <talus/base.h>

/* Makes this process the parent of every orphan among its descendants. */
void talus_kernel_adopt_orphans(void);

/* This process dies with its parent, and is the first to go if memory runs out. */
void talus_kernel_make_expendable(void);

/* The threads on the whole machine; 0 if that is not known. */
uint64_t talus_kernel_task_count(void);

/*
 * Runs a program with its output thrown away, until it tries to open NAME.in or input.txt
 * where it started. Prints NAME or input.txt if it does. Returns this process's exit
 * status, which is EXIT_FAILURE if the system lets no process watch another.
 */
int talus_kernel_print_task(const char *const *words);

#endif
