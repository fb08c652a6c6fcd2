/* Calls an output validator as `validator input answer feedback/ flags`. */
#ifndef TALUS_JUDGE_VALIDATOR_H
#define TALUS_JUDGE_VALIDATOR_H

#include "judge/judge.h"

/* The flags of the problem, of the case and of the user, and the validators to run. */
typedef struct {
    const char *flags[3 * TALUS_MOST_FLAGS + 1];
    const talus_program *validators;
    size_t validator_count;
} talus_check_plan;

/* Errors: INPUT (the case names a validator that the package lacks). */
TALUS_MUST_CHECK talus_status talus_check_plan_init(talus_check_plan *plan,
                                                    const talus_judge *judge,
                                                    const talus_judge_case *test,
                                                    talus_ctx *ctx);

/* A job for the examiner, on fresh copies of `input` and of the latest output and answer.
 */
TALUS_MUST_CHECK talus_status talus_validator_job(talus_warden_job *job,
                                                  const talus_judge *judge,
                                                  const talus_program *validator,
                                                  const talus_check_plan *plan,
                                                  const talus_buffer *input,
                                                  talus_arena *arena, talus_ctx *ctx);

/* Gives the latest mark what the validator ruled. Errors: INPUT (it did not rule). */
TALUS_MUST_CHECK talus_status talus_validator_ruling(talus_judge *judge,
                                                     const talus_warden_job *job,
                                                     const talus_run *run,
                                                     talus_ctx *ctx);

/* Takes the input of a further pass from the feedback folder, if one is there. */
TALUS_MUST_CHECK talus_status talus_validator_next_pass(bool *has_next,
                                                        talus_buffer *input,
                                                        const talus_judge *judge,
                                                        talus_ctx *ctx);

#endif
