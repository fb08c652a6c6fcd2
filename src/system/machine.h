/* What the machine offers: memory, a clock and unpredictable bytes. */
#ifndef TALUS_SYSTEM_MACHINE_H
#define TALUS_SYSTEM_MACHINE_H

#include <talus/base.h>

/* The least of the machine's memory, its container's, and this process's limits. */
uint64_t talus_machine_memory(void);

/* Seconds from some fixed moment; never steps back. */
double talus_machine_seconds(void);

/* Fit for keys. False if the system has none to give. */
TALUS_MUST_CHECK bool talus_machine_random(void *bytes, size_t size);

/* Whether a person types the standard input. */
bool talus_input_is_terminal(void);

/*
 * Between these two, this thread reads and writes numbers with a point, whatever locale
 * the program around the library has chosen. The second takes what the first returned.
 */
void *talus_plain_locale_enter(void);
void talus_plain_locale_leave(void *before);

/* A sentence on what talus cannot do on this platform; NULL on Linux. */
extern const char *const talus_machine_lacks;

#endif
