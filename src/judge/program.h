/* Turns a solution or a validator into the words that run it. */
#ifndef TALUS_JUDGE_PROGRAM_H
#define TALUS_JUDGE_PROGRAM_H

#include "judge/warden.h"

/* The task whose files are input.txt and output.txt, not NAME.in and NAME.out. */
#define TALUS_TEXT_TASK "input.txt"

typedef struct {
    const char *words[4];  /* ended by NULL */
    const char *complaint; /* why it did not compile; NULL if it did */
    const char *task;      /* NAME, if its source speaks of USACO's NAME.in; else NULL */
} talus_program;

/*
 * `path` is C, C++ or Python, an executable, or a folder that holds sources or has
 * Kattis's `build` and `run` scripts. What is built goes in the scratch folder, under
 * `label`. All text is kept in `arena`. Errors: INPUT (it is none of those), IO, MEMORY,
 * CANCELLED.
 */
TALUS_MUST_CHECK talus_status talus_program_prepare(talus_program *program,
                                                    const char *path, const char *label,
                                                    const talus_warden *warden,
                                                    talus_arena *arena, talus_ctx *ctx);

/* Whether `name` is fit to be the NAME of NAME.in: up to 64 letters, digits, _ and -. */
bool talus_program_is_task_name(const char *name);

/* The name after "TASK:" or "PROG:", or before ".in" in quotes; NULL if there is none. */
const char *talus_program_find_task(talus_arena *arena, const char *source);

#endif
