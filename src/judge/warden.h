/*
 * The warden is a small process that starts every program for the judge. It adopts their
 * orphans, so that its descendants are exactly what it started, and it outlives the judge
 * for long enough to end them and remove the scratch folder, however the judge ends.
 */
#ifndef TALUS_JUDGE_WARDEN_H
#define TALUS_JUDGE_WARDEN_H

#include "base/arena.h"
#include "judge/run.h"

typedef struct {
    int id;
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
    bool is_traced; /* its output is then that of talus_kernel_print_task */
    /* Only talus_warden_converse sets these. */
    int partner;  /* the warden of the program that it talks to */
    int pipes[2]; /* its standard input and output, if it has a partner */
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

/*
 * Runs a solution and a validator at once, each one's output the other's input. Neither
 * counts as asleep while the other works, and a solution that has been rejected is
 * stopped. `first` is the one that ended first. Errors: as above.
 */
TALUS_MUST_CHECK talus_status talus_warden_converse(talus_run runs[2], size_t *first,
                                                    const talus_warden *const wardens[2],
                                                    talus_warden_job jobs[2],
                                                    talus_ctx *ctx);

/* IO if the scratch folder's disk is full, or a compiler's `complaint` says that it was.
 */
TALUS_MUST_CHECK talus_status talus_warden_check_room(const talus_warden *warden,
                                                      const char *complaint,
                                                      talus_ctx *ctx);

#endif
