/* Runs a solution on a problem's cases and marks what it writes. */
#ifndef TALUS_JUDGE_JUDGE_H
#define TALUS_JUDGE_JUDGE_H

#include "judge/problem.h"
#include "judge/program.h"

typedef enum {
    TALUS_ACCEPTED,
    TALUS_WRONG_ANSWER,
    TALUS_TIME_LIMIT,
    TALUS_MEMORY_LIMIT,
    TALUS_RUNTIME_ERROR,
    TALUS_COMPILE_ERROR
} talus_verdict;

typedef enum {
    TALUS_AWARDED_NOTHING,
    TALUS_AWARDED_POINTS, /* in score.txt */
    TALUS_AWARDED_SHARE   /* in score_multiplier.txt */
} talus_award;

typedef struct {
    const char *name;
    talus_verdict verdict;
    double seconds;
    uint64_t memory;
    size_t input_size;
    talus_award award;
    double score; /* the validator's number; after scoring, the points or else NAN */
    char reason[TALUS_MESSAGE_SIZE]; /* empty if it was accepted */
} talus_mark;

/* One case with all its text. */
typedef struct {
    talus_mark mark;
    talus_buffer input;
    talus_buffer output;
    talus_buffer errors;
    talus_buffer answer;
} talus_attempt;

typedef struct {
    const char *name;
    size_t case_count;
    size_t passed;
    bool is_accepted;
    const char *missed; /* a group that it requires, and that was not passed */
    double score;
    double max_score; /* infinite if there is none */
} talus_group_score;

/* Start at {0}. Start the warden, fill in the problem and the options, then prepare. */
typedef struct {
    talus_arena arena;
    talus_warden warden;
    talus_warden examiner; /* runs the validators, apart from the solution's files */
    talus_judge_problem problem;

    const char *task;  /* the solution must write TASK.out; NULL if it need not */
    talus_flags flags; /* for the comparison or the validator, after the problem's own */
    bool runs_all;     /* go on to larger cases even after several have run out of time */

    talus_program solution;
    talus_program *validators;
    talus_attempt latest;
    bool has_derived_time;
    bool has_looked_for_task;
    bool cannot_see_task;   /* the system does not let one process watch another */
    const char *found_task; /* the solution tried to open TASK.in */

    talus_verdict verdict; /* of the first case that failed */
    talus_mark *marks;
    size_t mark_count;
    talus_attempt failure; /* the smallest case with that verdict */

    talus_group_score *scores; /* each group before its subgroups */
    size_t score_count;
    const talus_group_score *total; /* NULL unless the problem is scored */
} talus_judge;

void talus_judge_clear(talus_judge *judge);

/*
 * Compiles the solution and any validators, and derives a package's time limit if it has
 * none yet. A solution that does not compile sets the verdict.
 */
TALUS_MUST_CHECK talus_status talus_judge_prepare(talus_judge *judge,
                                                  const char *solution, talus_ctx *ctx);

/* Marks the problem's own cases. A fault in the problem or its validator is an error. */
TALUS_MUST_CHECK talus_status talus_judge_run(talus_judge *judge, talus_ctx *ctx);

/*
 * Marks up to `count` cases of a built-in problem, drawn from its seed and growing in
 * size. It stops at the first failure, and shrinks that to one with the same verdict.
 */
TALUS_MUST_CHECK talus_status talus_judge_stress(talus_judge *judge, size_t count,
                                                 talus_ctx *ctx);

/* Writes a built-in problem as a package. `folder` must be new or empty. */
TALUS_MUST_CHECK talus_status talus_judge_export(const talus_judge_problem *problem,
                                                 const char *folder, talus_ctx *ctx);

/* The steps of those above. */

/* Prepares a solution with the package's included files and constants. */
TALUS_MUST_CHECK talus_status talus_judge_build(talus_program *program,
                                                talus_judge *judge, const char *path,
                                                const char *label, talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_judge_derive_time_limit(talus_judge *judge,
                                                            talus_ctx *ctx);

/* Runs the solution on the input in `latest`, and fills in the rest of that. */
TALUS_MUST_CHECK talus_status talus_judge_attempt(talus_judge *judge,
                                                  const talus_judge_case *test,
                                                  talus_ctx *ctx);

/* Runs it once more, and sets `found_task` if it tries to open a file for its input. */
TALUS_MUST_CHECK talus_status talus_judge_find_task(talus_judge *judge, talus_ctx *ctx);

/* Needs a mark for every case. */
TALUS_MUST_CHECK talus_status talus_judge_score(talus_judge *judge, talus_ctx *ctx);

/* Gives a mark a verdict other than AC. */
void talus_mark_reject(talus_mark *mark, talus_verdict verdict, const char *reason);

#endif
