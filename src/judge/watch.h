/* The warden's side: start one program, hold it to its limits, and end all of it. */
#ifndef TALUS_JUDGE_WATCH_H
#define TALUS_JUDGE_WATCH_H

#include "judge/warden.h"

/* Once, in the warden. It leaves the terminal's session, so Ctrl-C does not reach it. */
void talus_watch_prepare(void);

/* Keeps a pair of descriptors from the programs that are started. */
bool talus_watch_hide(const int ends[2]);

/* Stops early, with a result that means nothing, if the judge writes to the socket or
 * closes it. */
talus_run talus_watch_job(const talus_warden *warden, const talus_warden_job *job);

#endif
