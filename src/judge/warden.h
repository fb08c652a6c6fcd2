/*
 * The warden is a small process that starts every program for the judge. It adopts their
 * orphans, so that its descendants are exactly what it started, and it outlives the judge
 * for long enough to end them and remove the scratch folder, however the judge ends.
 */
#ifndef TALUS_JUDGE_WARDEN_H
#define TALUS_JUDGE_WARDEN_H

#include <sys/types.h>

#include "base/arena.h"
#include "judge/run.h"

typedef struct {
    pid_t id;
    int socket;
    const char *scratch;     /* holds the rest; the judge may keep its own files here */
    const char *run_folder;  /* all that one run writes, which is the three below */
    const char *work_folder; /* where a program starts, and its TMPDIR */
    const char *output_path;
    const char *error_path;
} talus_warden;

typedef struct {
    const char *const *words; /* the program and its arguments, ended by NULL */
    const char *input_path;   /* NULL for no input */
    const char *folder;       /* NULL for the work folder */
    talus_run_limits limits;
} talus_warden_job;

/*
 * Call this while the process is small and has one thread: Linux counts what a program
 * was forked from towards its peak memory. The paths are kept in `arena`.
 */
TALUS_MUST_CHECK talus_status talus_warden_init(talus_warden *warden, talus_arena *arena,
                                                talus_ctx *ctx);

/* Returns once nothing is left running or on disk. Accepts a warden that is {0}. */
void talus_warden_clear(talus_warden *warden);

/* Empties the run folder. */
TALUS_MUST_CHECK talus_status talus_warden_tidy(const talus_warden *warden,
                                                talus_ctx *ctx);

/*
 * Runs a job to its end, and ends whatever it started.
 * Errors: IO (it cannot start), LIMIT (too many words), CANCELLED. After one, only clear.
 */
TALUS_MUST_CHECK talus_status talus_warden_run(talus_run *run, const talus_warden *warden,
                                               const talus_warden_job *job,
                                               talus_ctx *ctx);

#endif
